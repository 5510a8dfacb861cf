#include "instr/formats/indexed/bucket_order.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "instr/model/name_order.hpp"

// LLVM inserts the names in ascending order, each at the front of its chain, and doubles the table
// at three quarters full, which reverses every chain. So a chain ends up as the names that were
// reversed an even number of times, descending, and then the others, ascending. To tell which a
// name is, it is enough to know between which doublings its rank falls: no full sort is needed.
namespace proflens::indexed {
namespace {

constexpr size_t kFirstBucketCount = 64;

constexpr int kMostSliceBits = 13;

/// A stable counting sort of 0 to `count`: calls `place(index, position)`, and returns where each
/// key starts, and then the end.
template <typename KeyOf, typename Place>
std::vector<uint32_t> sort_by_key(size_t count, size_t keys, KeyOf key_of, Place place) {
  std::vector<uint32_t> starts(keys + 2);
  for (uint32_t index = 0; index < count; ++index) ++starts[key_of(index) + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (uint32_t index = 0; index < count; ++index) place(index, starts[key_of(index) + 1]++);
  starts.pop_back();
  return starts;
}

}  // namespace

BucketOrder::BucketOrder(const Profile& profile) : grown_count_(kFirstBucketCount) {
  items_ = list_items(profile);
  bucket_count_ = items_.size() <= 2 ? 1 : std::bit_ceil(uint64_t{items_.size()} * 4 / 3 + 1);
  slice_bits_ = std::min(std::countr_zero(grown_count_), kMostSliceBits);
  sliced_.resize(items_.size());
  slice_starts_ = sort_by_key(
      items_.size(), static_cast<size_t>(grown_count_ >> slice_bits_),
      [&](uint32_t index) { return slice_of(items_[index]); },
      [&](uint32_t index, uint32_t position) { sliced_[position] = items_[index]; });
}

std::vector<BucketItem> BucketOrder::list_items(const Profile& profile) {
  NameOrder order(profile);
  std::vector<size_t> doublings;  // The ranks of the names that cause them.
  for (; grown_count_ / 4 * 3 <= order.size(); grown_count_ *= 2) {
    doublings.push_back(static_cast<size_t>(grown_count_ / 4 * 3 - 1));
  }
  order.split_at(doublings);

  std::vector<bool> is_reversed(profile.functions.size());
  for (size_t later = 1; later <= doublings.size(); later += 2) {
    const size_t last = doublings.size() - later;
    for (size_t rank = last > 0 ? doublings[last - 1] : 0; rank < doublings[last]; ++rank) {
      is_reversed[order[rank]] = true;
    }
  }
  std::vector<BucketItem> items;
  items.reserve(order.size());
  for (size_t first = 0; first < is_reversed.size(); first += records_from(profile, first).size()) {
    const uint64_t bucket = profile.names.ref(profile.functions[first].name) & (grown_count_ - 1);
    items.push_back({static_cast<uint32_t>(first), static_cast<uint32_t>(bucket) & INT32_MAX,
                     is_reversed[first]});
  }
  return items;
}

uint64_t BucketOrder::filled_buckets() const {
  std::vector<uint64_t> bits(static_cast<size_t>(bucket_count_ / 64 + 1));
  for (const BucketItem item : items_) {
    bits[static_cast<size_t>(bucket_of(item) / 64)] |= uint64_t{1} << bucket_of(item) % 64;
  }
  uint64_t filled = 0;
  for (const uint64_t word : bits) filled += std::popcount(word);
  return filled;
}

std::vector<uint32_t> BucketOrder::arrange(size_t number,
                                           std::span<const std::string_view> names) const {
  const std::span<const BucketItem> items = slice(number);
  const uint32_t buckets = 1U << slice_bits_;
  std::vector<uint32_t> order(items.size());
  sort_by_key(
      items.size(), buckets, [&](uint32_t index) { return items[index].bucket & (buckets - 1); },
      [&](uint32_t index, uint32_t position) { order[position] = index; });

  const auto goes_before = [&](uint32_t a, uint32_t b) {
    if (items[a].bucket != items[b].bucket) return false;
    if (items[a].is_reversed != items[b].is_reversed) return items[b].is_reversed != 0;
    return items[a].is_reversed != 0 ? names[a] < names[b] : names[b] < names[a];
  };
  // An insertion sort, since a chain is seldom longer than two.
  for (size_t end = 1; end < order.size(); ++end) {
    for (size_t at = end; at > 0 && goes_before(order[at], order[at - 1]); --at) {
      std::swap(order[at], order[at - 1]);
    }
  }
  if (bucket_count_ < grown_count_) {
    // Each item in turn goes to the front of its new chain.
    std::ranges::reverse(order);
    std::ranges::stable_sort(order, {}, [&](uint32_t index) { return bucket_of(items[index]); });
  }
  return order;
}

}  // namespace proflens::indexed
