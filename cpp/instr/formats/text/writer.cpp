#include "instr/formats/text/writer.hpp"

#include <algorithm>
#include <vector>

#include "base/bytes/zlib.hpp"
#include "base/text_lines.hpp"
#include "instr/formats/text/syntax.hpp"
#include "instr/model/name_order.hpp"

namespace proflens::text {
namespace {

void write_bitmap(Bytes bitmap, Sink& out) {
  if (bitmap.empty()) return;
  out << kBitmapComment << "\n$" << bitmap.size() << "\n# Bitmap Byte Values:\n";
  for (const uint8_t& byte : bitmap) {
    out << "0x" << to_hex({&byte, 1}).substr(byte < 16 ? 1 : 0) << "\n";
  }
  out << "\n";
}

/// The names that the output defines.
class DefinedNames {
 public:
  explicit DefinedNames(const Profile& profile)
      : names_(profile.names), is_defined_(profile.names.size()) {
    for (const Function& function : profile.functions) is_defined_[function.name] = true;
    for (const NameId vtable : profile.vtable_names) is_defined_[vtable] = true;
  }

  std::string_view operator()(uint64_t ref) const {
    const NameId id = names_.find(ref);
    return id != kNoName && is_defined_[id] ? names_.text(id) : std::string_view();
  }

 private:
  const NameTable& names_;
  std::vector<bool> is_defined_;
};

void write_header(const Profile& profile, const DefinedNames& name_of, Sink& out) {
  uint64_t unwritten = profile.flags;
  for (const HeaderLine& header : kHeaderLines) {
    if (header.sets == 0 || (unwritten & header.sets) != header.sets) continue;
    out << header.comment << header.line << "\n";
    unwritten &= ~header.sets;
  }
  if (!profile.has(flags::kTemporal)) return;
  out << "# Num Temporal Profile Traces:\n" << profile.traces.size();
  out << "\n# Temporal Profile Trace Stream Size:\n" << profile.trace_stream_size << "\n";
  for (const TemporalTrace& trace : profile.traces) {
    out << "# Weight:\n" << trace.weight << "\n";
    for (const uint64_t ref : trace.name_refs) out << name_of(ref) << ",";
    out << "\n";
  }
  out << "\n";
}

bool reads_back(std::string_view name) {
  const bool looks_like_bitmap =
      name.starts_with('$') && trimmed(name.substr(1)).find_first_of("0123456789") == 0;
  // The first name can begin the file. Every binary profile's magic has a 0xff.
  const bool looks_binary = is_gzip(as_bytes(name)) || name.contains('\0') || name.contains('\xff');
  return Lines(as_bytes(name)).peek().text == name && !name.starts_with(':') && !looks_binary &&
         !looks_like_bitmap && !parse_number(name) && name != kExternalSymbol;
}

}  // namespace

void write(const Profile& profile, Sink& out) {
  const DefinedNames defined(profile);
  write_header(profile, defined, out);
  const std::function<std::string_view(uint64_t)> name_of = std::cref(defined);
  NameOrder order(profile);
  order.sort();
  for (size_t rank = 0; rank < order.size(); ++rank) {
    for (const Function& function : records_from(profile, order[rank])) {
      write_record(profile, function, name_of, out);
    }
  }
}

uint64_t drop_undefined_from_traces(Profile& profile) {
  const DefinedNames name_of(profile);
  uint64_t dropped = 0;
  for (TemporalTrace& trace : profile.traces) {
    dropped += std::erase_if(trace.name_refs, [&](uint64_t ref) { return name_of(ref).empty(); });
  }
  std::erase_if(profile.traces, [](const TemporalTrace& trace) { return trace.name_refs.empty(); });
  std::ranges::sort(profile.traces);
  return dropped;
}

TargetCounts forget_undefined_targets(Profile& profile) {
  const DefinedNames name_of(profile);
  TargetCounts forgotten{};
  for (const Function& function : profile.functions) {
    for (const ValueKind kind : {IndirectCall, VTable}) {
      for (const Site& site : profile.sites_of(function, kind)) {
        const std::span targets(profile.values.data() + site.first_value, site.value_count);
        for (ValueCount& target : targets) {
          if (target.value == 0 || !name_of(target.value).empty()) continue;
          target.value = 0;
          ++forgotten[kind];
        }
        std::ranges::sort(targets, kWrittenOrder);
      }
    }
  }
  return forgotten;
}

std::string_view unwritable_name(const Profile& profile) {
  const DefinedNames name_of(profile);
  // The least, so that the report does not depend on the order of the functions.
  std::string_view least;
  const auto refuse = [&](std::string_view name) {
    if (least.empty() || name < least) least = name;
  };
  for (const NameId vtable : profile.vtable_names) {
    if (!reads_back(profile.names.text(vtable))) refuse(profile.names.text(vtable));
  }
  for (const TemporalTrace& trace : profile.traces) {
    for (const uint64_t ref : trace.name_refs) {
      if (name_of(ref).contains(',')) refuse(name_of(ref));
    }
  }
  for (const Function& function : profile.functions) {
    if (!reads_back(profile.name_of(function))) refuse(profile.name_of(function));
  }
  return least;
}

void write_record(const Profile& profile, const Function& function,
                  const std::function<std::string_view(uint64_t)>& name_of, Sink& out) {
  out << profile.name_of(function) << "\n" << kHashComment << "\n" << function.hash;
  out << "\n# Num Counters:\n" << function.counter_count << "\n# Counter Values:\n";
  for (const uint64_t count : profile.counters_of(function)) out << count << "\n";
  write_bitmap(profile.bitmap_of(function), out);

  constexpr std::string_view kKindLabels[] = {"IndirectCallTarget", "MemOPSize", "VTableTarget"};
  const SiteCounts& site_counts = profile.extras[function.extras].site_counts;
  const uint64_t kinds = site_counts.size() - std::ranges::count(site_counts, 0U);
  if (kinds > 0) out << kValueKindsComment << "\n" << kinds << "\n";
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
