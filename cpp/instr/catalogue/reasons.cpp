#include "instr/catalogue/reasons.hpp"

#include <vector>

#include "instr/catalogue/tables.hpp"

namespace proflens {

std::span<const ReasonEntry> catalogue_of(InstrReason) {
  using namespace catalogue;
  static const std::vector<ReasonEntry> entries = [] {
    std::vector<ReasonEntry> all;
    for (const auto table : {version_reasons(), raw_reasons(), indexed_reasons(), text_reasons(),
                             cause_reasons(), merge_reasons(), comparison_reasons()}) {
      all.insert(all.end(), table.begin(), table.end());
    }
    return all;
  }();
  return entries;
}

}  // namespace proflens
