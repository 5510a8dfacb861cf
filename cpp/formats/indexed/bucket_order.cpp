#include "formats/indexed/bucket_order.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "profile/name_order.hpp"

// LLVM inserts the names in ascending order, each at the front of its chain, and doubles the table
// at three quarters full, which reverses every chain. So a chain ends up as the names that were
// reversed an even number of times, descending, and then the others, ascending. To tell which a
// name is, it is enough to know between which doublings its rank falls: no full sort is needed.
namespace proflens::indexed {
namespace {

constexpr size_t kFirstBucketCount = 64;

/// A stable counting sort on each half of the bucket's bits, few enough for the cache.
void sort_by_bucket(std::vector<BucketItem>& items, uint64_t bucket_count) {
  const int bits = (std::countr_zero(bucket_count) + 1) / 2;
  std::vector<BucketItem> sorted(items.size());
  for (const int shift : {0, bits}) {
    const auto digit = [&](BucketItem item) { return item.bucket >> shift & ((1U << bits) - 1); };
    std::vector<uint32_t> starts(size_t{1} << bits);
    for (const BucketItem item : items) ++starts[digit(item)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const BucketItem item : items) sorted[starts[digit(item)]++] = item;
    items.swap(sorted);
  }
}

}  // namespace

BucketOrder::BucketOrder(const Profile& profile)
    : profile_(profile), bucket_count_(kFirstBucketCount) {
  {
    NameOrder order(profile);
    std::vector<size_t> doublings;  // The ranks of the names that cause them.
    for (; bucket_count_ / 4 * 3 <= order.size(); bucket_count_ *= 2) {
      doublings.push_back(static_cast<size_t>(bucket_count_ / 4 * 3 - 1));
    }
    order.split_at(doublings);

    std::vector<bool> is_reversed(profile.functions.size());
    for (size_t later = 1; later <= doublings.size(); later += 2) {
      const size_t last = doublings.size() - later;
      for (size_t rank = last > 0 ? doublings[last - 1] : 0; rank < doublings[last]; ++rank) {
        is_reversed[order[rank]] = true;
      }
    }
    items_.reserve(order.size());
    for (size_t first = 0; first < is_reversed.size();
         first += records_from(profile, first).size()) {
      const uint64_t ref = profile.names.ref(profile.functions[first].name);
      items_.push_back({static_cast<uint32_t>(first),
                        static_cast<uint32_t>(ref & (bucket_count_ - 1)) & INT32_MAX,
                        is_reversed[first]});
    }
  }
  sort_by_bucket(items_, bucket_count_);
  const uint64_t fitting =
      items_.size() <= 2 ? 1 : std::bit_ceil(uint64_t{items_.size()} * 4 / 3 + 1);
  if (fitting < bucket_count_) shrink_to(fitting);
}

uint64_t BucketOrder::filled_buckets() const {
  uint64_t filled = 0;
  for (size_t i = 0; i < items_.size(); ++i) {
    filled += i == 0 || items_[i].bucket != items_[i - 1].bucket ? 1 : 0;
  }
  return filled;
}

size_t BucketOrder::settle(size_t first) {
  size_t end = first + 1;
  while (end < items_.size() && items_[end].bucket == items_[first].bucket) ++end;
  if (is_settled_ || end == first + 1) return end - first;
  std::sort(items_.data() + first, items_.data() + end, [&](BucketItem a, BucketItem b) {
    if (a.is_reversed != b.is_reversed) return b.is_reversed != 0;
    const auto name = [&](BucketItem item) {
      return profile_.name_of(profile_.functions[item.function]);
    };
    return a.is_reversed != 0 ? name(a) < name(b) : name(b) < name(a);
  });
  return end - first;
}

void BucketOrder::shrink_to(uint64_t bucket_count) {
  for (size_t first = 0; first < items_.size();) first += settle(first);
  is_settled_ = true;
  bucket_count_ = bucket_count;
  // Each item in turn goes to the front of its new chain.
  std::ranges::reverse(items_);
  for (BucketItem& item : items_)
    item.bucket &= static_cast<uint32_t>(bucket_count - 1) & INT32_MAX;
  sort_by_bucket(items_, bucket_count_);
}

}  // namespace proflens::indexed
