#include "instr/merge/counts_digest.hpp"

#include <ankerl/unordered_dense.h>

#include "instr/formats/raw/counters.hpp"

namespace proflens {
namespace {

uint64_t factor_of(uint64_t name_ref, uint64_t hash, uint32_t counter) {
  const ankerl::unordered_dense::hash<uint64_t> mix;
  return mix(name_ref + mix(hash) + counter) | 1;
}

}  // namespace

uint64_t digest_of_counts(const Profile& profile) {
  uint64_t digest = 0;
  for (const Function& function : profile.functions) {
    if (profile.is_pseudo(function)) continue;
    const uint64_t name_ref = profile.names.ref(function.name);
    for (uint32_t index = 0; const uint64_t count : profile.counters_of(function))
      digest += count * factor_of(name_ref, function.hash, index++);
  }
  return digest;
}

uint64_t digest_of_counts(const raw::Part& run) {
  const raw::Records records(run);
  const raw::Counters counters(run, records);
  uint64_t digest = 0;
  for (size_t number = 0; number < records.size(); ++number) {
    const raw::Record record = records[number];
    if (!raw::is_in_bounds(run, records, record)) continue;
    for (uint32_t index = 0; index < counters.count_of(record); ++index)
      digest += counters.get(record, index) * factor_of(record.name_ref, record.hash, index);
  }
  return digest;
}

}  // namespace proflens
