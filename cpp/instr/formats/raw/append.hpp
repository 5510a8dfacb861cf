#pragma once

#include "instr/formats/raw/counters.hpp"
#include "instr/formats/raw/targets.hpp"
#include "instr/formats/value_block.hpp"

// From checked records and value blocks to the functions of a profile.
namespace proflens::raw {

/// The function gets its value sites, still without values. Its counters are for the caller to add.
inline Function& append_record(const Part& part, const Record& record, NameId name,
                               size_t first_counter, uint32_t counters, Bytes bitmap,
                               Profile& profile) {
  Function& function =
      profile.functions.emplace_back(Function{record.hash, first_counter, name, counters});
  function.has_uniformity = part.header[NumUniformCounters] > 0;
  profile.set_bitmap(function, bitmap);
  profile.set_sites(function, record.site_counts);
  return function;
}

inline Function& append_function(const Part& part, const Counters& counters, const Record& record,
                                 NameId name, Bytes bitmap, Profile& profile) {
  const size_t first = profile.counters.size();
  counters.append(counters.range_of(record), profile.counters);
  return append_record(part, record, name, first, counters.count_of(record), bitmap, profile);
}

/// Turns the addresses in a part's value data into NameRefs.
class ValueAppender {
 public:
  explicit ValueAppender(const Part& part) : records_(part), functions_(records_), vtables_(part) {}

  void append(const ValueBlock& block, const Function& owner, Profile& profile) const {
    block.for_each_value([&](ValueKind kind, uint32_t site, ValueCount value) {
      if (kind == IndirectCall) {
        const auto callee = functions_.record_at(value.value);
        value.value = callee ? records_[*callee].name_ref : 0;
      }
      if (kind == VTable) value.value = vtables_.name_ref_at(value.value);
      profile.add_value(owner, kind, site, value);
    });
  }

 private:
  Records records_;
  FunctionAddresses functions_;
  VTableAddresses vtables_;
};

}  // namespace proflens::raw
