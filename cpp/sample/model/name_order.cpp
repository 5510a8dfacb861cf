#include "sample/model/name_order.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace proflens::sample {

NameOrder::NameOrder(const Profile& profile) : profile_(profile), ranks_(profile.names.size()) {
  const NameTable& table = profile.names;
  std::vector<uint8_t> is_used(table.size());
  for (const Function& function : profile.functions) {
    for (const Caller& caller : function.callers) is_used[caller.name] = 1;
    for (const Entry& entry : function.entries) {
      if (entry.name != kNoName) is_used[entry.name] = 1;
    }
  }
  for (NameId name = 0; name < table.size(); ++name) {
    if (is_used[name] == 0) continue;
    names_.push_back(name);
    if (profile.has(Hashed) && table.text(name).empty()) are_all_spelt_ = false;
  }
  const auto comes_first = [&](NameId a, NameId b) {
    return are_all_spelt_ ? table.text(a) < table.text(b) : table.ref(a) < table.ref(b);
  };
  // A binary file has them in this order already.
  if (!std::ranges::is_sorted(names_, comes_first)) std::ranges::sort(names_, comes_first);
  for (uint32_t rank = 0; rank < names_.size(); ++rank) ranks_[names_[rank]] = rank;
}

bool NameOrder::comes_before_by_context(const Function& a, const Function& b) const {
  const auto step = [&](const Function& function, size_t index) {
    const Caller caller =
        index < function.callers.size() ? function.callers[index] : Caller{function.name()};
    return std::pair(ranks_[caller.name], caller.place);
  };
  for (size_t index = 0; index <= std::min(a.callers.size(), b.callers.size()); ++index) {
    if (step(a, index) != step(b, index)) return step(a, index) < step(b, index);
  }
  return a.callers.size() < b.callers.size();
}

std::vector<const Function*> NameOrder::functions() const {
  // With the total beside each, few comparisons need a function itself, which is out of cache.
  std::vector<std::pair<uint64_t, const Function*>> keyed;
  keyed.reserve(profile_.functions.size());
  for (const Function& function : profile_.functions)
    keyed.emplace_back(function.total(), &function);
  std::ranges::sort(keyed, [&](const auto& a, const auto& b) {
    return a.first != b.first ? a.first > b.first : comes_before_by_context(*a.second, *b.second);
  });
  std::vector<const Function*> functions;
  functions.reserve(keyed.size());
  for (const auto& [total, function] : keyed) functions.push_back(function);
  return functions;
}

std::vector<Body> NameOrder::callees_of(const Body& body) const {
  std::vector<Body> callees = body.callees();
  // Only callees at one place can be out of this order.
  if (std::ranges::adjacent_find(callees, {}, &Body::place) == callees.end()) return callees;
  std::ranges::sort(callees, {}, [&](const Body& callee) {
    return std::pair(callee.place(), ranks_[callee.name()]);
  });
  return callees;
}

std::vector<Entry> NameOrder::targets_of(const Line& line) const {
  std::vector<Entry> targets(line.targets.begin(), line.targets.end());
  std::ranges::sort(targets, [&](const Entry& a, const Entry& b) {
    return std::tie(b.value, ranks_[a.name]) < std::tie(a.value, ranks_[b.name]);
  });
  return targets;
}

std::vector<Entry> NameOrder::sorted_types(std::span<const Entry> types) const {
  std::vector<Entry> sorted(types.begin(), types.end());
  std::ranges::sort(sorted, [&](const Entry& a, const Entry& b) {
    return std::tie(a.place, ranks_[a.name]) < std::tie(b.place, ranks_[b.name]);
  });
  return sorted;
}

}  // namespace proflens::sample
