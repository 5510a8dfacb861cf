#include <algorithm>
#include <utility>
#include <vector>

#include "diagnostics/catalogue/tables.hpp"

namespace proflens {

std::span<const ReasonEntry> all_reasons() {
  using namespace catalogue;
  static const std::vector<ReasonEntry> entries = [] {
    std::vector<ReasonEntry> all;
    for (const auto table : {version_reasons(), file_reasons(), raw_reasons(), indexed_reasons(),
                             text_reasons(), cause_reasons(), other_file_reasons(), path_reasons(),
                             merge_reasons(), comparison_reasons(), transport_reasons()}) {
      all.insert(all.end(), table.begin(), table.end());
    }
    return all;
  }();
  return entries;
}

// The tables are in the order of their enumerations, which a test checks.
const ReasonEntry& entry_of(Reason reason) { return all_reasons()[std::to_underlying(reason)]; }

const CodeEntry& entry_of(Code code) { return all_codes()[std::to_underlying(code)]; }

const CodeEntry* find_code(std::string_view id) {
  const auto codes = all_codes();
  const auto found = std::ranges::find(codes, id, &CodeEntry::id);
  return found == codes.end() ? nullptr : &*found;
}

std::string_view name_of(Severity severity) {
  constexpr std::string_view kNames[] = {"note", "warning", "error"};
  return kNames[std::to_underlying(severity)];
}

}  // namespace proflens
