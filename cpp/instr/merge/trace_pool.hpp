#pragma once

#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "instr/merge/options.hpp"
#include "instr/merge/respelling.hpp"
#include "instr/model/profile.hpp"

namespace proflens {

/// Keeps the temporal traces with the smallest content hashes: a fair sample that, unlike a random
/// one, is the same in any order and over any stages.
class TracePool {
 public:
  explicit TracePool(const MergeOptions& options)
      : capacity_(options.trace_reservoir_size), longest_(options.max_trace_length) {}

  void add(std::vector<TemporalTrace> traces, uint64_t stream_size, uint64_t weight);
  void absorb(const TracePool& other, const Respelling& respelling = {});
  /// Sorted.
  void copy_into(Profile& profile) const;

 private:
  uint64_t capacity_;
  uint64_t longest_;
  uint64_t stream_size_ = 0;
  std::multiset<std::pair<uint64_t, TemporalTrace>> traces_;
};

}  // namespace proflens
