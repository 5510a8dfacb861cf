#include "tests/support/record.hpp"

#include <zlib.h>

#include <sstream>
#include <utility>

namespace proflens::testing {
namespace {

constexpr const char* kKindNames[] = {"calls", "sizes", "vtables"};

std::string uleb128(uint64_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  return bytes + static_cast<char>(value);
}

std::string target_text(const Profile& profile, ValueKind kind, uint64_t value) {
  if (kind == MemorySize) return std::to_string(value);
  if (value == 0) return "?";
  const std::string_view name = profile.names.text_of_ref(value);
  return name.empty() ? std::to_string(value) : std::string(name);
}

}  // namespace

void put_value_block(File& file, const Record& record) {
  const Sites* const kinds[] = {&record.calls, &record.sizes, &record.vtables};
  const uint64_t start = file.size();
  file.put(0, 4, record.name + ".TotalSize");
  file.put(!record.calls.empty() + !record.sizes.empty() + !record.vtables.empty(), 4,
           record.name + ".NumValueKinds");
  for (uint64_t kind = 0; kind < 3; ++kind) {
    const Sites& sites = *kinds[kind];
    if (sites.empty()) continue;
    const std::string prefix = record.name + "." + kKindNames[kind];
    file.put(kind, 4, prefix + ".Kind");
    file.put(sites.size(), 4, prefix + ".NumValueSites");
    for (const auto& site : sites) file.put(site.size(), 1, prefix + ".SiteCounts");
    file.pad_from(start);
    for (const auto& site : sites) {
      for (const auto [value, count] : site) {
        file.put(value, 8);
        file.put(count, 8);
      }
    }
  }
  file.set({start, 4}, file.size() - start);
  file.mark(record.name + ".values", start);
}

std::string name_block(const std::vector<std::string>& names, bool compress) {
  if (names.empty()) return "";
  std::string plain;
  for (const std::string& name : names) plain += name + '\x01';
  plain.pop_back();
  if (!compress) return uleb128(plain.size()) + uleb128(0) + plain;
  uLongf size = compressBound(plain.size());
  std::string packed(size, '\0');
  ::compress(reinterpret_cast<Bytef*>(packed.data()), &size, as_bytes(plain).data(), plain.size());
  return uleb128(plain.size()) + uleb128(size) + packed.substr(0, size);
}

void put_binary_ids(File& file, const std::vector<std::string>& ids, bool pad) {
  for (const std::string& id : ids) {
    file.put(id.size(), 8, "id.length");
    file.put_bytes(id, "id.bytes");
    if (pad) file.pad_from(file.size() - id.size());
  }
}

std::string dump(const Profile& profile) {
  std::ostringstream out;
  for (const Function& function : profile.functions) {
    out << profile.name_of(function) << " 0x" << std::hex << function.hash << std::dec;
    const char* separator = " [";
    for (const uint64_t count : profile.counters_of(function)) {
      out << std::exchange(separator, " ") << count;
    }
    out << "]";
    if (!profile.bitmap_of(function).empty()) {
      out << " bitmap " << to_hex(profile.bitmap_of(function));
    }
    for (const ValueKind kind : kValueKinds) {
      if (!profile.sites_of(function, kind).empty()) out << " " << kKindNames[kind] << " ";
      for (const Site& site : profile.sites_of(function, kind)) {
        out << "(";
        separator = "";
        for (const auto [value, count] : profile.values_of(site)) {
          out << std::exchange(separator, " ") << target_text(profile, kind, value) << ":" << count;
        }
        out << ")";
      }
    }
    out << "\n";
  }
  return out.str();
}

}  // namespace proflens::testing
