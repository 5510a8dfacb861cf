#pragma once

#include <cstdint>
#include <vector>

#include "profile/profile.hpp"

namespace proflens::indexed {

struct BucketItem {
  /// The first of the name's records.
  uint32_t function;
  uint32_t bucket : 31;
  /// Whether the table doubled an odd number of times after the name went in.
  uint32_t is_reversed : 1;
};

/// Lays out a profile's names as llvm-profdata 17 and later do, so that the files are equal byte
/// for byte. A name's records must be adjacent.
class BucketOrder {
 public:
  explicit BucketOrder(const Profile& profile);

  uint64_t bucket_count() const { return bucket_count_; }
  uint64_t filled_buckets() const;
  /// By bucket. Within a bucket they are in order only after `settle`.
  const std::vector<BucketItem>& items() const { return items_; }
  /// Orders the bucket that starts at this item, and returns its size. Doing so compares names,
  /// which is cheapest just before they are written.
  size_t settle(size_t first);

 private:
  void shrink_to(uint64_t bucket_count);

  const Profile& profile_;
  uint64_t bucket_count_;
  std::vector<BucketItem> items_;
  bool is_settled_ = false;
};

}  // namespace proflens::indexed
