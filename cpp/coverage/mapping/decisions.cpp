#include "coverage/mapping/decisions.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

namespace proflens::coverage {

void Decisions::clear() {
  heads_.clear();
  members_.clear();
}

void Decisions::add_decision(const Region& range, uint32_t bitmap_index, uint32_t conditions) {
  heads_.push_back({range, bitmap_index, conditions});
}

void Decisions::add_condition(const Branch& branch, ConditionLinks links) {
  const bool is_folded = branch.if_true.is_folded || branch.if_false.is_folded;
  Condition condition{branch.start, branch.end, branch.file_id, is_folded};
  // Before LLVM 20 both sides of a constant are folded, which does not tell its value.
  if (branch.if_true.is_folded != branch.if_false.is_folded)
    condition.next[branch.if_true.is_folded ? 1 : 0] = Condition::kRuledOut;
  members_.push_back({condition, links});
}

void Decisions::find_heads(std::span<const Region> regions, std::span<const FileId> top_down) {
  items_.clear();
  for (uint32_t index = 0; const Head& head : heads_)
    items_.push_back(
        {head.range.file_id, head.range.start, head.range.end, RegionKind::Decision, index++});
  for (uint32_t index = 0; const auto& [condition, links, head] : members_)
    items_.push_back(
        {condition.file_id, condition.start, condition.end, RegionKind::Condition, index++});
  for (const Region& region : regions) {
    if (region.kind == RegionKind::Expansion)
      items_.push_back({region.file_id, region.start, region.end, region.kind, region.expanded});
  }
  std::ranges::sort(items_, [](const Item& a, const Item& b) {
    return std::tuple(a.file_id, a.start, b.end, a.kind != RegionKind::Decision, a.index) <
           std::tuple(b.file_id, b.start, a.end, b.kind != RegionKind::Decision, b.index);
  });

  around_.assign(top_down.size(), kNone);
  for (const FileId id : top_down) {
    uint32_t innermost = around_[id];
    const Item* last_decision = nullptr;
    for (const Item& item : std::ranges::equal_range(items_, id, {}, &Item::file_id)) {
      while (innermost != around_[id] && heads_[innermost].range.end < item.end)
        innermost = heads_[innermost].outer;
      if (item.kind == RegionKind::Decision) {
        const Item* const last = std::exchange(last_decision, &item);
        if (last != nullptr && last->start == item.start && last->end == item.end) {
          heads_[last->index].twin = item.index;
        } else {
          heads_[item.index].outer = std::exchange(innermost, item.index);
        }
      } else if (item.kind == RegionKind::Condition) {
        members_[item.index].head = innermost;
      } else {
        around_[item.index] = innermost;
      }
    }
  }
}

/// The first condition with some id is the first twin's, the second the second's, and so on.
void Decisions::share_among_twins() {
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> next_takers;
  for (Member& member : members_) {
    if (member.head == kNone || heads_[member.head].twin == kNone) continue;
    uint32_t& taker =
        next_takers.try_emplace({member.head, member.links.id}, member.head).first->second;
    member.head = taker;
    if (taker != kNone) taker = heads_[taker].twin;
  }
}

OrFault<std::vector<Decision>> Decisions::assemble(std::span<const Region> regions,
                                                   std::span<const FileId> top_down, Bytes bitmap) {
  find_heads(regions, top_down);
  share_among_twins();
  order_.resize(members_.size());
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::sort(order_, {}, [this](uint32_t index) {
    return std::tuple(members_[index].head, members_[index].links.id != 1, index);
  });
  // Later releases give the index of the bit after a decision's, which is never 0.
  const bool is_of_llvm_18 = std::ranges::count(heads_, 0U, &Head::bitmap_index) > 0;

  std::vector<std::pair<uint32_t, Decision>> by_last_member;
  std::vector<bool> has_id;
  for (uint32_t index = 0; index < heads_.size(); ++index) {
    const Head& head = heads_[index];
    const auto own = std::ranges::equal_range(
        order_, index, {}, [this](uint32_t member) { return members_[member].head; });
    if (own.empty() || own.size() != head.conditions) continue;
    Decision decision{head.range.start, head.range.end, head.range.file_id};
    decision.conditions.reserve(own.size());
    links_.clear();
    has_id.assign(own.size() + 1, false);
    for (const uint32_t member : own) {
      const uint32_t id = members_[member].links.id;
      if (id == 0 || id > own.size() || has_id[id])
        return fault("the conditions of a decision are not numbered from 1 on");
      has_id[id] = true;
      decision.conditions.push_back(members_[member].condition);
      links_.push_back(members_[member].links);
    }
    const auto filled = vectors_.fill(decision, links_, {bitmap, head.bitmap_index, is_of_llvm_18});
    if (!filled) return fault(filled.error());
    by_last_member.emplace_back(std::ranges::max(own), std::move(decision));
  }
  std::ranges::sort(by_last_member, {}, [](const auto& entry) { return entry.first; });
  std::vector<Decision> decisions;
  decisions.reserve(by_last_member.size());
  for (auto& entry : by_last_member) decisions.push_back(std::move(entry.second));
  return decisions;
}

}  // namespace proflens::coverage
