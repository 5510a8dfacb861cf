#pragma once

#include <array>
#include <cstdint>

#include "base/bytes/cursor.hpp"
#include "base/diagnostics/result.hpp"
#include "instr/model/profile.hpp"
#include "instr/model/section.hpp"

namespace proflens {

inline constexpr uint64_t kValueBlockHeaderBytes = 8;
inline constexpr uint64_t kValueKindHeaderBytes = 8;
inline constexpr uint64_t kValuePairBytes = 16;
/// The number of values at a site is stored in one byte.
inline constexpr uint32_t kMostValuesAtSite = 255;

/// The number of values at each site, with the padding after them.
constexpr uint64_t site_table_size(uint64_t sites) { return sites + padding_to_8(sites); }

/// A kind's record without its values. A kind that has no sites has no record.
constexpr uint64_t bare_kind_size(uint64_t sites) {
  return sites == 0 ? 0 : kValueKindHeaderBytes + site_table_size(sites);
}

/// The checked value data of one function, encoded alike in raw and indexed files.
class ValueBlock {
 public:
  /// Reads the block at the cursor. Its diagnostics do not yet name the function.
  static Result<ValueBlock> read(Cursor& cursor, Section section);

  const SiteCounts& site_counts() const { return site_counts_; }

  /// Calls `visit(kind, site, value)`, with the values of each site one after another.
  template <typename Visit>
  void for_each_value(Visit visit) const {
    for (const ValueKind kind : kValueKinds) {
      if (site_counts_[kind] == 0) continue;
      const uint8_t* pair = sizes_[kind] + site_table_size(site_counts_[kind]);
      for (uint32_t site = 0; site < site_counts_[kind]; ++site) {
        for (uint8_t left = sizes_[kind][site]; left > 0; --left, pair += kValuePairBytes) {
          visit(kind, site,
                ValueCount{load<uint64_t>(pair, order_), load<uint64_t>(pair + 8, order_)});
        }
      }
    }
  }

 private:
  Result<> read_kind(Cursor& body, Section section);

  SiteCounts site_counts_{};
  /// For each kind, the number of values at each site. The pairs follow.
  std::array<const uint8_t*, kValueKinds.size()> sizes_{};
  ByteOrder order_ = ByteOrder::Little;
};

}  // namespace proflens
