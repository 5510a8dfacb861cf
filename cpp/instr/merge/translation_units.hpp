#pragma once

#include <ankerl/unordered_dense.h>

#include <cstdint>
#include <span>
#include <vector>

#include "instr/merge/options.hpp"

namespace proflens {

/// An index into the functions of a RecordStore.
using RecordId = uint32_t;

/// Which records were compiled together, as raw files show it. Each such set is kept once for each
/// raw version, however many programs have it.
class TranslationUnits {
 public:
  struct Unit {
    /// The first that has it.
    InputId input;
    uint32_t raw_version;
    size_t first_record;
    size_t size;
  };

  void add(std::span<const RecordId> records, uint32_t raw_version, InputId input);
  /// `ids` gives our id for each of the other's records.
  void absorb(const TranslationUnits& other, std::span<const RecordId> ids);

  std::span<const Unit> all() const { return units_; }
  std::span<const RecordId> records_of(const Unit& unit) const {
    return std::span(records_).subspan(unit.first_record, unit.size);
  }

 private:
  std::vector<Unit> units_;
  std::vector<RecordId> records_;
  ankerl::unordered_dense::map<uint64_t, size_t> by_digest_;
};

}  // namespace proflens
