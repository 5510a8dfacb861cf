#include "instr/compare/diff.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <tuple>

#include "base/demangle/demangle.hpp"
#include "base/names/symbol_name.hpp"
#include "instr/compare/renames.hpp"

namespace proflens {
namespace {

using Records = std::vector<const SummedRecord*>;

auto shape_of(const SummedRecord& record) { return std::pair(record.hash, record.counters.size()); }

/// Takes the leading records that have this name.
std::span<const SummedRecord> take_named(std::span<const SummedRecord>& records, uint64_t ref) {
  size_t count = 0;
  while (count < records.size() && records[count].name_ref == ref) ++count;
  return std::exchange(records, records.subspan(count)).first(count);
}

/// Walks two lists that are sorted by shape. Calls `pair` for equal ones, and leaves the rest.
template <typename Pair>
void pair_equal_shapes(Records& before, Records& after, Pair pair) {
  auto next = after.begin();
  for (const SummedRecord*& record : before) {
    while (next != after.end() && shape_of(**next) < shape_of(*record)) ++next;
    if (next != after.end() && shape_of(**next) == shape_of(*record)) {
      pair(std::exchange(record, nullptr), std::exchange(*next++, nullptr));
    }
  }
  std::erase(before, nullptr);
  std::erase(after, nullptr);
}

/// Sorts by shape. Namesakes in several folders line up by the ends of their paths, and a generic
/// Rust function's instances by their counts.
void line_up(Records& records, const SummedRecords& all) {
  if (records.size() < 2) return;
  // The address settles ties, as a stable sort would.
  using Key = std::tuple<std::pair<uint64_t, size_t>, std::string, uint64_t, const SummedRecord*>;
  std::vector<Key> keys;
  keys.reserve(records.size());
  for (const SummedRecord* const record : records)
    keys.emplace_back(shape_of(*record), folder_order(all.name_of(*record)), record->total, record);
  std::ranges::sort(keys);
  for (size_t i = 0; i < keys.size(); ++i) records[i] = std::get<3>(keys[i]);
}

/// Records are in the order of their NameRefs, so what they point to is scattered.
void prefetch_ahead(const SummedRecords& all, std::span<const SummedRecord> rest) {
  constexpr size_t kLookAhead = 8;
  if (rest.size() <= kLookAhead) return;
  __builtin_prefetch(rest[kLookAhead].counters.data());
  __builtin_prefetch(&all.function_of(rest[kLookAhead]));
}

Records addresses_of(std::span<const SummedRecord> records) {
  Records addresses;
  for (const SummedRecord& record : records) addresses.push_back(&record);
  return addresses;
}

/// Coverage gives a function that a file does not use a record with hash 0 and no counts.
bool is_placeholder(const SummedRecord* record) { return record->hash == 0 && record->total == 0; }

}  // namespace

Diff::Diff(const Profile& before, const Profile& after, Layer layer)
    : before_(before, layer), after_(after, layer), layer_(layer) {
  Records only_before;
  Records only_after;
  changes_.reserve(std::max(before_.all().size(), after_.all().size()));
  for (auto older = before_.all(), newer = after_.all(); !older.empty() || !newer.empty();) {
    prefetch_ahead(before_, older);
    prefetch_ahead(after_, newer);
    const uint64_t ref = std::min(older.empty() ? UINT64_MAX : older.front().name_ref,
                                  newer.empty() ? UINT64_MAX : newer.front().name_ref);
    const auto ours = take_named(older, ref);
    const auto theirs = take_named(newer, ref);
    if (!ours.empty() && !theirs.empty()) {
      pair_same_name(ours, theirs);
      continue;
    }
    for (const SummedRecord& record : ours) only_before.push_back(&record);
    for (const SummedRecord& record : theirs) only_after.push_back(&record);
  }
  pair_renamed(only_before, only_after);
  const auto comes_first = [](const Change& a, const Change& b) {
    return std::tuple(a.distance, a.lost, a.kind) > std::tuple(b.distance, b.lost, b.kind);
  };
  // Most functions of a large program never run, and those are in order already.
  const Change idle{nullptr, nullptr, ChangeKind::Same};
  const auto rest = std::ranges::stable_partition(
      changes_, [&](const Change& change) { return comes_first(change, idle); });
  std::stable_sort(changes_.begin(), rest.begin(), comes_first);
}

void Diff::pair_same_name(std::span<const SummedRecord> before,
                          std::span<const SummedRecord> after) {
  if (before.size() == 1 && after.size() == 1 && shape_of(before[0]) == shape_of(after[0])) {
    return add(before.data(), after.data(), ChangeKind::Changed);
  }
  Records older = addresses_of(before);
  Records newer = addresses_of(after);
  pair_equal_shapes(older, newer, [&](auto... both) { add(both..., ChangeKind::Changed); });
  for (Records* const side : {&older, &newer}) {
    std::ranges::stable_sort(*side, std::greater(), [](const SummedRecord* record) {
      return std::pair(record->total, !is_placeholder(record));
    });
  }
  for (size_t i = 0; i < std::max(older.size(), newer.size()); ++i) {
    if (i < older.size() && i < newer.size() && !is_placeholder(older[i])) {
      add(older[i], newer[i], ChangeKind::Stale);
      continue;
    }
    if (i < older.size()) add(older[i], nullptr, ChangeKind::Removed);
    if (i < newer.size()) add(nullptr, newer[i], ChangeKind::Added);
  }
}

void Diff::pair_renamed(const Records& only_before, const Records& only_after) {
  ankerl::unordered_dense::map<std::string, std::array<Records, 2>> candidates;
  const std::array sides{&before_, &after_};
  // Only the shorter list needs a table, and the longer may be a whole profile.
  const std::array lists{&only_before, &only_after};
  const size_t shorter = only_before.size() <= only_after.size() ? 0 : 1;
  const size_t longer = 1 - shorter;
  for (const SummedRecord* const record : *lists[shorter]) {
    candidates[build_independent_name(sides[shorter]->name_of(*record))][shorter].push_back(record);
  }
  for (const SummedRecord* const record : *lists[longer]) {
    const auto found =
        candidates.empty()
            ? candidates.end()
            : candidates.find(build_independent_name(sides[longer]->name_of(*record)));
    if (found != candidates.end()) {
      found->second[longer].push_back(record);
    } else if (longer == 0) {
      add(record, nullptr, ChangeKind::Removed);
    } else {
      add(nullptr, record, ChangeKind::Added);
    }
  }
  // In IR profiles `file:f` and `file;f` are one function.
  const bool are_ir = before_.profile().has(flags::kIr) && after_.profile().has(flags::kIr);
  for (auto& [name, records] : candidates) {
    auto& [older, newer] = records;
    if (!older.empty() && !newer.empty()) {
      line_up(older, before_);
      line_up(newer, after_);
      pair_equal_shapes(older, newer, [&](const SummedRecord* was, const SummedRecord* is) {
        const bool is_respelt =
            are_ir && differ_by_separator(before_.name_of(*was), after_.name_of(*is));
        add(was, is, is_respelt ? ChangeKind::Changed : ChangeKind::Renamed);
      });
    }
    // One that was edited too would be discarded under its old name as well.
    if (older.size() == 1 && newer.size() == 1) {
      add(older[0], newer[0], ChangeKind::Stale);
      continue;
    }
    if (!older.empty() && !newer.empty()) pair_by_path(older, newer);
    for (const SummedRecord* const record : older) add(record, nullptr, ChangeKind::Removed);
    for (const SummedRecord* const record : newer) add(nullptr, record, ChangeKind::Added);
  }
}

void Diff::pair_by_path(Records& older, Records& newer) {
  ankerl::unordered_dense::map<std::string_view, const SummedRecord**> by_path;
  for (const SummedRecord*& record : older)
    by_path.emplace(split_file_prefix(before_.name_of(*record)).file, &record);
  by_path.erase("");
  for (const SummedRecord*& record : newer) {
    const auto same = by_path.find(split_file_prefix(after_.name_of(*record)).file);
    if (same == by_path.end() || *same->second == nullptr) continue;
    add(std::exchange(*same->second, nullptr), std::exchange(record, nullptr), ChangeKind::Stale);
  }
  std::erase(older, nullptr);
  std::erase(newer, nullptr);
}

void Diff::add(const SummedRecord* before, const SummedRecord* after, ChangeKind kind) {
  Change change{before, after, kind};
  // LLVM does not score records whose numbers of value sites differ, though a compiler uses them.
  if (kind == ChangeKind::Changed &&
      before_.site_counts_of(*before) == after_.site_counts_of(*after)) {
    for (size_t i = 0; i < before->counters.size(); ++i) {
      const double ours = fraction(before->counters[i], before_.total());
      const double theirs = fraction(after->counters[i], after_.total());
      overlap_ += std::min(ours, theirs);
      change.distance += std::abs(ours - theirs) / 2;
    }
    if (std::ranges::equal(before->counters, after->counters)) change.kind = ChangeKind::Same;
  } else {
    change.distance = (fraction(change.total_before(), before_.total()) +
                       fraction(change.total_after(), after_.total())) /
                      2;
  }
  change.lost = change.total_before() - std::min(change.total_before(), change.total_after());
  distance_ += change.distance;
  ChangeTally& tally = tallies_[std::to_underlying(change.kind)];
  ++tally.functions;
  tally.total_before = saturating_add(tally.total_before, change.total_before());
  tally.total_after = saturating_add(tally.total_after, change.total_after());
  changes_.push_back(change);
}

Layer layer_to_compare(const Profile& before, const Profile& after) {
  const bool has_plain = has_layer(before, Layer::Plain) || has_layer(after, Layer::Plain);
  return has_plain || before.functions.empty() ? Layer::Plain : Layer::ContextSensitive;
}

}  // namespace proflens
