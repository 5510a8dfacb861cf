#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "instr/model/profile.hpp"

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
  /// One for each name, in the order of the profile.
  std::span<const BucketItem> items() const { return items_; }
  uint64_t filled_buckets() const;

  /// A slice is a range of buckets that is small enough for the cache. Its items are in the order
  /// of the profile.
  size_t slice_of(BucketItem item) const { return item.bucket >> slice_bits_; }
  size_t slice_count() const { return slice_starts_.size() - 1; }
  std::span<const BucketItem> slice(size_t number) const {
    return {sliced_.data() + slice_starts_[number], sliced_.data() + slice_starts_[number + 1]};
  }
  /// The indices of a slice's items in the order of the file. `names` has the name of each item.
  std::vector<uint32_t> arrange(size_t number, std::span<const std::string_view> names) const;
  uint64_t bucket_of(BucketItem item) const { return item.bucket & (bucket_count_ - 1); }

 private:
  std::vector<BucketItem> list_items(const Profile& profile);

  /// The size that the table grows to, which a small one then shrinks from.
  uint64_t grown_count_;
  uint64_t bucket_count_;
  int slice_bits_;
  std::vector<BucketItem> items_;
  std::vector<BucketItem> sliced_;
  std::vector<uint32_t> slice_starts_;
};

}  // namespace proflens::indexed
