#pragma once

#include <cstdint>
#include <vector>

#include "instr/explore/layer.hpp"

namespace proflens {

struct RankedSite {
  uint32_t function;
  /// Among the function's sites of this kind.
  uint32_t number;
  uint32_t values;
  uint64_t total;
  ValueCount dominant;
};

struct RankedValue {
  uint64_t value;
  uint64_t count;
  uint64_t sites;
};

/// The value profile of one kind and one layer. Sites that saw nothing are left out.
struct ValueRanking {
  uint64_t total = 0;
  /// By falling total.
  std::vector<RankedSite> sites;
  /// Summed over all sites: targets by falling count, and sizes by size.
  std::vector<RankedValue> values;
};

ValueRanking rank_values(const Profile& profile, Layer layer, ValueKind kind);

}  // namespace proflens
