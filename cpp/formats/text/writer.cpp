#include "formats/text/writer.hpp"

#include <algorithm>

#include "formats/text/syntax.hpp"

namespace proflens::text {
namespace {

void write_bitmap(Bytes bitmap, Sink& out) {
  if (bitmap.empty()) return;
  out << "# Num Bitmap Bytes:\n$" << bitmap.size() << "\n# Bitmap Byte Values:\n";
  for (const uint8_t& byte : bitmap) {
    out << "0x" << to_hex({&byte, 1}).substr(byte < 16 ? 1 : 0) << "\n";
  }
  out << "\n";
}

}  // namespace

void write_record(const Profile& profile, const Function& function,
                  const std::function<std::string_view(uint64_t)>& name_of, Sink& out) {
  out << profile.name_of(function) << "\n# Func Hash:\n" << function.hash;
  out << "\n# Num Counters:\n" << function.counter_count << "\n# Counter Values:\n";
  for (const uint64_t count : profile.counters_of(function)) out << count << "\n";
  write_bitmap(profile.bitmap_of(function), out);

  constexpr std::string_view kKindLabels[] = {"IndirectCallTarget", "MemOPSize", "VTableTarget"};
  const SiteCounts& site_counts = profile.extras[function.extras].site_counts;
  const uint64_t kinds = site_counts.size() - std::ranges::count(site_counts, 0U);
  if (kinds > 0) out << "# Num Value Kinds:\n" << kinds << "\n";
  for (const ValueKind kind : kValueKinds) {
    if (site_counts[kind] == 0) continue;
    out << "# ValueKind = IPVK_" << kKindLabels[kind] << ":\n" << kind;
    out << "\n# NumValueSites:\n" << site_counts[kind] << "\n";
    for (const Site& site : profile.sites_of(function, kind)) {
      out << site.value_count << "\n";
      for (const auto [value, count] : profile.values_of(site)) {
        if (has_named_values(kind)) {
          const std::string_view name = name_of(value);
          out << (name.empty() ? kExternalSymbol : name);
        } else {
          out << value;
        }
        out << ":" << count << "\n";
      }
    }
  }
  out << "\n";
}

}  // namespace proflens::text
