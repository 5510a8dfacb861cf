#include "instr/merge/translation_units.hpp"

#include <algorithm>
#include <string_view>

namespace proflens {

void TranslationUnits::add(std::span<const RecordId> records, uint32_t raw_version, InputId input) {
  const std::string_view bytes(reinterpret_cast<const char*>(records.data()), records.size_bytes());
  const uint64_t digest = ankerl::unordered_dense::hash<std::string_view>()(bytes) + raw_version;
  const auto [entry, is_new] = by_digest_.try_emplace(digest, units_.size());
  if (is_new) {
    units_.push_back({input, raw_version, records_.size(), records.size()});
    records_.insert(records_.end(), records.begin(), records.end());
  } else {
    units_[entry->second].input = std::min(units_[entry->second].input, input);
  }
}

void TranslationUnits::absorb(const TranslationUnits& other, std::span<const RecordId> ids) {
  std::vector<RecordId> records;
  for (const Unit& unit : other.units_) {
    records.clear();
    for (const RecordId record : other.records_of(unit)) records.push_back(ids[record]);
    add(records, unit.raw_version, unit.input);
  }
}

}  // namespace proflens
