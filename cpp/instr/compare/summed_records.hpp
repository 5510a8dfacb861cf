#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "instr/explore/layer.hpp"
#include "instr/explore/totals.hpp"

namespace proflens {

/// All records of a profile with one name, hash and number of counters, as a merge would add them.
struct SummedRecord {
  uint64_t name_ref;
  uint64_t hash;
  /// 0 for a function with a pseudo count, whose `counters` are then all 0 too.
  uint64_t total;
  std::span<const uint64_t> counters;
  /// Indices into the profile's functions. There is at least one.
  std::span<const uint32_t> functions;
};

/// A raw file can hold a function many times. The profile must outlive this.
class SummedRecords {
 public:
  /// Of one layer, or of both.
  SummedRecords(const Profile& profile, std::optional<Layer> layer);
  SummedRecords(const SummedRecords&) = delete;
  SummedRecords& operator=(const SummedRecords&) = delete;

  const Profile& profile() const { return profile_; }
  /// By NameRef, then by hash.
  std::span<const SummedRecord> all() const { return records_; }
  std::span<const SummedRecord> named(uint64_t name_ref) const;
  uint64_t total() const { return total_; }

  const Function& function_of(const SummedRecord& record) const {
    return profile_.functions[record.functions.front()];
  }
  std::string_view name_of(const SummedRecord& record) const {
    return profile_.name_of(function_of(record));
  }
  const SiteCounts& site_counts_of(const SummedRecord& record) const {
    return profile_.extras[function_of(record).extras].site_counts;
  }

 private:
  const Profile& profile_;
  std::vector<uint32_t> order_;
  std::vector<SummedRecord> records_;
  std::deque<std::vector<uint64_t>> sums_;
  uint64_t total_ = 0;
};

}  // namespace proflens
