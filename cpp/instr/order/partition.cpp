#include "instr/order/partition.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <random>
#include <set>
#include <utility>

namespace proflens {
namespace {

constexpr int kDeepestSplit = 18;
constexpr int kMostRounds = 40;
/// A move is skipped this often, to get out of a local optimum.
constexpr float kSkipChance = 0.1F;
constexpr size_t kFunctionsPerPage = 32;

/// A group is a start of a trace: its first 1, 2, 4... functions, or all of them. The functions of
/// a group should lie together.
struct Member {
  uint64_t name_ref = 0;
  size_t earliest_step = SIZE_MAX;
  std::vector<uint32_t> groups;
  bool is_right = false;
  float gain = 0;
};

using Members = std::span<Member>;

/// Keeps the groups with more than one member and at most `most`, and numbers them anew. Gives how
/// many there are.
size_t keep_telling_groups(Members members, size_t most) {
  ankerl::unordered_dense::map<uint32_t, size_t> sizes;
  for (const Member& member : members) {
    for (const uint32_t group : member.groups) ++sizes[group];
  }
  for (Member& member : members) {
    std::erase_if(member.groups,
                  [&](uint32_t group) { return sizes[group] == 1 || sizes[group] > most; });
    for (uint32_t& group : member.groups)
      group = static_cast<uint32_t>(sizes.find(group) - sizes.begin());
  }
  return sizes.size();
}

std::vector<Member> members_of(std::span<const TemporalTrace> traces) {
  ankerl::unordered_dense::map<uint64_t, Member> members;
  uint32_t first_group = 0;
  for (const TemporalTrace& trace : traces) {
    const size_t steps = trace.name_refs.size();
    if (steps == 0) continue;
    const auto group_of = [&](size_t step) {
      return first_group + static_cast<uint32_t>(std::bit_width(step));
    };
    const uint32_t last_group = group_of(steps - 1);
    for (size_t step = 0; step < steps; ++step) {
      Member& member = members[trace.name_refs[step]];
      member.name_ref = trace.name_refs[step];
      member.earliest_step = std::min(member.earliest_step, step);
      if (!member.groups.empty() && member.groups.back() == last_group) continue;
      for (uint32_t group = group_of(step); group <= last_group; ++group)
        member.groups.push_back(group);
    }
    first_group = last_group + 1;
  }
  std::vector<Member> list;
  for (auto& [name_ref, member] : members) list.push_back(std::move(member));
  keep_telling_groups(list, list.size() / 2);
  return list;
}

void sort_by_first_use(Members members) {
  std::ranges::sort(members, {},
                    [](const Member& one) { return std::pair(one.earliest_step, one.name_ref); });
}

/// How many members of a group are on the left, and on the right.
using Sides = std::array<uint32_t, 2>;

/// In single precision and step by step, since the order hangs on how it is rounded.
float cost_of(Sides sides) {
  const auto weigh = [](uint32_t count) {
    return static_cast<float>(count) * static_cast<float>(std::log2(count + 1.0));
  };
  const float left = weigh(sides[0]);
  const float right = weigh(sides[1]);
  return -(left + right);
}

void move_across(Sides& sides, bool from_right) {
  --sides[from_right ? 1 : 0];
  ++sides[from_right ? 0 : 1];
}

/// Puts the left members first by swapping from both ends, and gives how many they are. The order
/// that this leaves settles ties, so it cannot be left to `std::partition`.
size_t separate(std::vector<Member*>& members) {
  size_t left = 0;
  for (size_t end = members.size(); left < end;) {
    if (!members[left]->is_right) {
      ++left;
    } else if (!members[--end]->is_right) {
      std::swap(members[left++], members[end]);
    }
  }
  return left;
}

/// One round of exchanges between the halves. Returns whether any member moved.
bool exchange_members(Members members, std::vector<Sides>& groups, std::mt19937& random) {
  std::vector<std::array<float, 2>> gains(groups.size());
  for (size_t group = 0; group < groups.size(); ++group) {
    for (const size_t side : {0, 1}) {
      Sides moved = groups[group];
      if (moved[side] == 0) continue;
      move_across(moved, side == 1);
      gains[group][side] = cost_of(groups[group]) - cost_of(moved);
    }
  }
  std::vector<Member*> ranked;
  for (Member& member : members) {
    member.gain = 0;
    for (const uint32_t group : member.groups) member.gain += gains[group][member.is_right ? 1 : 0];
    ranked.push_back(&member);
  }
  const size_t on_left = separate(ranked);
  const std::span left = std::span(ranked).first(on_left);
  const std::span right = std::span(ranked).subspan(on_left);
  for (const auto side : {left, right})
    std::ranges::stable_sort(side, std::greater(), &Member::gain);

  bool any_moved = false;
  for (size_t rank = 0; rank < std::min(left.size(), right.size()); ++rank) {
    if (left[rank]->gain + right[rank]->gain <= 0) break;
    for (Member* const member : {left[rank], right[rank]}) {
      if (std::ldexp(static_cast<float>(random()), -32) <= kSkipChance) continue;
      for (const uint32_t group : member->groups) move_across(groups[group], member->is_right);
      member->is_right = !member->is_right;
      any_moved = true;
    }
  }
  return any_moved;
}

/// Nodes are numbered as in a heap, from 1.
void bisect(Members members, uint32_t node) {
  sort_by_first_use(members);
  if (members.size() <= 1 || node >= 1U << kDeepestSplit) return;
  std::vector<Sides> groups(keep_telling_groups(members, members.size() - 1));
  for (size_t index = 0; index < members.size(); ++index) {
    Member& member = members[index];
    member.is_right = index >= (members.size() + 1) / 2;
    for (const uint32_t group : member.groups) ++groups[group][member.is_right ? 1 : 0];
  }
  std::mt19937 random(node);  // NOLINT(bugprone-random-generator-seed): the order must repeat.
  for (int round = 0; round < kMostRounds && exchange_members(members, groups, random);) ++round;

  const Members right = std::ranges::partition(members, std::logical_not(), &Member::is_right);
  bisect(members.first(members.size() - right.size()), 2 * node);
  bisect(right, 2 * node + 1);
}

}  // namespace

std::vector<uint64_t> order_functions(std::span<const TemporalTrace> traces) {
  std::vector<Member> members = members_of(traces);
  bisect(members, 1);
  std::vector<uint64_t> order(members.size());
  std::ranges::transform(members, order.begin(), &Member::name_ref);
  return order;
}

uint64_t page_fault_area(std::span<const uint64_t> order, std::span<const TemporalTrace> traces) {
  ankerl::unordered_dense::map<uint64_t, size_t> pages;
  for (size_t index = 0; index < order.size(); ++index)
    pages.emplace(order[index], index / kFunctionsPerPage);
  uint64_t area = 0;
  for (const TemporalTrace& trace : traces) {
    std::set<size_t> touched;
    for (const uint64_t name_ref : trace.name_refs) {
      const auto page = pages.find(name_ref);
      if (page == pages.end()) continue;
      touched.insert(page->second);
      area += touched.size();
    }
  }
  return area;
}

}  // namespace proflens
