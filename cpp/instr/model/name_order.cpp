#include "instr/model/name_order.hpp"

#include <algorithm>
#include <array>
#include <utility>

// A three-way quicksort on a few bytes at a time. Mangled names share long prefixes, which whole
// comparisons would read again and again from all over memory.
namespace proflens {
namespace {

constexpr size_t kKeyBytes = 7;

uint64_t key_of(std::string_view name, size_t depth) {
  const size_t rest = name.size() - depth;
  uint64_t word = 0;
  if (rest > kKeyBytes) {
    word = load<uint64_t>(as_bytes(name).data() + depth);
  } else {
    std::memcpy(&word, name.data() + depth, rest);
  }
  return (std::byteswap(word) & ~uint64_t{0xff}) | std::min(rest, kKeyBytes);
}

/// Moves the chosen items to the front without a branch, which would be mispredicted half the time.
/// Not inlined, because a browser's optimised code takes over only at a call.
template <typename Item, typename Chosen>
[[gnu::noinline]] Item* partition_by(Item* first, Item* last, Chosen is_chosen) {
  Item* boundary = first;
  for (; first != last; ++first) {
    const Item item = *first;
    *first = *boundary;
    *boundary = item;
    boundary += is_chosen(item) ? 1 : 0;
  }
  return boundary;
}

}  // namespace

NameOrder::NameOrder(const Profile& profile) : names_(profile.names) {
  items_.reserve(profile.functions.size());
  for (uint32_t index = 0; index < profile.functions.size(); ++index) {
    const NameId name = profile.functions[index].name;
    if (items_.empty() || items_.back().name != name) items_.push_back({0, index, name});
  }
}

void NameOrder::sort() {
  order([](size_t first, size_t last) { return last - first > 1; });
}

void NameOrder::split_at(std::span<const size_t> ranks) {
  order([&](size_t first, size_t last) {
    const auto next = std::ranges::upper_bound(ranks, first);
    return next != ranks.end() && *next < last;
  });
}

void NameOrder::load_keys(size_t first, size_t last, size_t depth) {
  constexpr size_t kLookAhead = 8;
  for (size_t i = first; i < last; ++i) {
    if (i + 2 * kLookAhead < last) {
      names_.prefetch_entry(items_[i + 2 * kLookAhead].name);
      __builtin_prefetch(names_.text(items_[i + kLookAhead].name).data() + depth);
    }
    items_[i].key = key_of(names_.text(items_[i].name), depth);
  }
}

template <typename Wanted>
void NameOrder::order(const Wanted& is_wanted) {
  struct Range {
    size_t first;
    size_t last;
    size_t depth;
  };
  load_keys(0, size(), 0);
  std::vector<Range> unsorted{{0, size(), 0}};
  Item* const items = items_.data();
  while (!unsorted.empty()) {
    const Range range = unsorted.back();
    unsorted.pop_back();
    if (!is_wanted(range.first, range.last)) continue;

    std::array<uint64_t, 3> samples{};
    for (uint64_t& sample : samples) {
      random_ = random_ * 6364136223846793005 + 1442695040888963407;
      sample = items[range.first + (random_ >> 32) % (range.last - range.first)].key;
    }
    std::ranges::sort(samples);
    const uint64_t pivot = samples[1];
    const size_t equal = partition_by(items + range.first, items + range.last,
                                      [&](const Item& item) { return item.key < pivot; }) -
                         items;
    unsorted.push_back({range.first, equal, range.depth});
    if (!is_wanted(equal, range.last)) continue;

    const size_t greater = partition_by(items + equal, items + range.last,
                                        [&](const Item& item) { return item.key == pivot; }) -
                           items;
    unsorted.push_back({greater, range.last, range.depth});
    if ((pivot & 0xff) == kKeyBytes && is_wanted(equal, greater)) {
      load_keys(equal, greater, range.depth + kKeyBytes);
      unsorted.push_back({equal, greater, range.depth + kKeyBytes});
    }
  }
}

}  // namespace proflens
