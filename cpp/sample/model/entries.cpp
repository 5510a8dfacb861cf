#include "sample/model/entries.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "base/bytes/numbers.hpp"
#include "base/diagnostics/limits.hpp"

namespace proflens::sample {
namespace {

/// The order within one body. Names go by their hashes, which every input has.
std::strong_ordering compare(const Entry& a, const Entry& b, const NameTable& names) {
  const auto group = [](EntryKind kind) {
    return kind == EntryKind::Target ? EntryKind::Line : kind;
  };
  if (const auto order = group(a.kind) <=> group(b.kind); std::is_neq(order)) return order;
  if (const auto order = a.place <=> b.place; std::is_neq(order)) return order;
  if (const auto order = a.kind <=> b.kind; std::is_neq(order)) return order;
  return a.name == b.name ? std::strong_ordering::equal : names.ref(a.name) <=> names.ref(b.name);
}

/// Of attributes the larger stands, which does not depend on the order of the inputs.
void add_value(Entry& sum, const Entry& more, Losses& losses) {
  if (!sum.is_count()) {
    sum.value = std::max(sum.value, more.value);
  } else if (__builtin_add_overflow(sum.value, more.value, &sum.value)) {
    sum.value = UINT64_MAX;
    losses.has_overflow = true;
  }
}

using Tree = std::span<const Entry>;

void append_trees(Tree entries, std::vector<Tree>& trees) {
  for (; !entries.empty(); entries = entries.subspan(trees.back().size()))
    trees.push_back(first_tree_of(entries));
}

uint64_t checksum_in(Tree tree) {
  uint64_t checksum = 0;
  for (const Entry& entry : tree) {
    if (entry.kind == EntryKind::Checksum && entry.depth == tree[0].depth + 1)
      checksum = std::max(checksum, entry.value);
  }
  return checksum;
}

/// A body without a checksum goes with any other.
uint64_t winning_checksum(std::span<const Tree> namesakes) {
  std::vector<std::pair<uint64_t, uint64_t>> totals;
  for (const Tree tree : namesakes) {
    if (const uint64_t checksum = checksum_in(tree)) totals.emplace_back(checksum, tree[0].value);
  }
  std::ranges::sort(totals);
  std::pair<uint64_t, uint64_t> best;
  uint64_t sum = 0;
  for (size_t index = 0; index < totals.size(); ++index) {
    const auto [checksum, total] = totals[index];
    sum = index > 0 && totals[index - 1].first == checksum ? saturating_add(sum, total) : total;
    best = std::max(best, {sum, checksum});
  }
  return best.second;
}

void sort_into(std::vector<Tree> trees, const NameTable& names, Entries& sorted, Losses& losses) {
  const auto comes_first = [&](Tree a, Tree b) { return std::is_lt(compare(a[0], b[0], names)); };
  std::ranges::sort(trees, comes_first);
  for (auto first = trees.begin(), end = first; first != trees.end(); first = end) {
    end = std::find_if(first, trees.end(), std::bind_front(comes_first, *first));
    const uint64_t winner = end - first > 1 ? winning_checksum({first, end}) : 0;
    Entry sum = first->front();
    sum.value = 0;
    std::vector<Tree> held;
    for (const Tree tree : std::span(first, end)) {
      if (const uint64_t own = winner == 0 ? 0 : checksum_in(tree); own != 0 && own != winner) {
        losses.has_conflict = true;
        losses.dropped_samples = saturating_add(losses.dropped_samples, tree[0].value);
        continue;
      }
      add_value(sum, tree[0], losses);
      append_trees(tree.subspan(1), held);
    }
    sorted.push_back(sum);
    if (!held.empty()) sort_into(std::move(held), names, sorted, losses);
  }
}

/// For a sorted list that begins with a callee.
uint64_t leading_checksum(Tree entries) {
  return entries.size() > 1 && entries[1].kind == EntryKind::Checksum ? entries[1].value : 0;
}

}  // namespace

std::string to_text(Place place) {
  const std::string offset = std::to_string(place.offset);
  return place.discriminator == 0 ? offset : offset + "." + std::to_string(place.discriminator);
}

bool is_normal(Tree entries, const NameTable& names) {
  // At each depth, the latest entry. Those below `open` are of the bodies that are still open.
  std::array<const Entry*, limits::kInlineDepth + 2> latest;
  size_t open = 0;
  for (const Entry& entry : entries) {
    if (entry.depth < open && std::is_gteq(compare(*latest[entry.depth], entry, names)))
      return false;
    latest[entry.depth] = &entry;
    open = entry.depth + 1U;
  }
  return true;
}

void normalize(Entries& entries, const NameTable& names, Losses& losses) {
  if (is_normal(entries, names)) return;
  std::vector<Tree> trees;
  append_trees(entries, trees);
  Entries sorted;
  sorted.reserve(entries.size());
  sort_into(std::move(trees), names, sorted, losses);
  entries = std::move(sorted);
}

bool add_entries(Tree one, Tree other, const NameTable& names, Entries& sums, Losses& losses) {
  sums.clear();
  bool has_namesakes = false;
  const auto take = [&](Tree& from) {
    sums.push_back(from[0]);
    from = from.subspan(1);
  };
  while (!one.empty() && !other.empty()) {
    // The deeper of the two is still inside a callee that the other list has left, or never had.
    auto order = other[0].depth <=> one[0].depth;
    if (std::is_eq(order)) order = compare(one[0], other[0], names);
    if (std::is_eq(order) && one[0].kind == EntryKind::Callee) {
      order = leading_checksum(one) <=> leading_checksum(other);
      has_namesakes |= std::is_neq(order);
    }
    take(std::is_lteq(order) ? one : other);
    if (std::is_neq(order)) continue;
    add_value(sums.back(), other[0], losses);
    other = other.subspan(1);
  }
  for (const Tree rest : {one, other}) sums.insert(sums.end(), rest.begin(), rest.end());
  return has_namesakes;
}

void multiply(Entries& entries, uint64_t weight, Losses& losses) {
  for (Entry& entry : entries) {
    if (!entry.is_count() || !__builtin_mul_overflow(entry.value, weight, &entry.value)) continue;
    entry.value = UINT64_MAX;
    losses.has_overflow = true;
  }
}

}  // namespace proflens::sample
