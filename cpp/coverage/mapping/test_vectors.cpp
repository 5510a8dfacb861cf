#include "coverage/mapping/test_vectors.hpp"

#include <algorithm>
#include <utility>

#include "base/diagnostics/limits.hpp"

namespace proflens::coverage {
namespace {

constexpr size_t kMostConditionsOfLlvm18 = 6;

bool is_set(Bytes bitmap, uint64_t bit) {
  return bit / 8 < bitmap.size() && (bitmap[static_cast<size_t>(bit / 8)] >> bit % 8 & 1) != 0;
}

uint64_t row_in_truth_table(const TestVector& vector, std::span<const ConditionLinks> links) {
  uint64_t row = 0;
  for (size_t index = 0; index < links.size(); ++index)
    row |= uint64_t{vector.conditions[index] == Truth::True} << (links[index].id - 1);
  return row;
}

/// The one condition that both evaluate and on which they differ, if there is just one.
std::optional<size_t> only_difference(const TestVector& one, const TestVector& other) {
  std::optional<size_t> found;
  for (size_t index = 0; index < one.conditions.size(); ++index) {
    const Truth a = one.conditions[index];
    const Truth b = other.conditions[index];
    if (a == b || a == Truth::NotEvaluated || b == Truth::NotEvaluated) continue;
    if (found) return std::nullopt;
    found = index;
  }
  return found;
}

OrFault<> pair_up(Decision& decision) {
  auto& vectors = decision.executed;
  const auto is_false = [](const TestVector& vector) { return !vector.result; };
  const auto falses =
      static_cast<uint32_t>(std::ranges::partition_point(vectors, is_false) - vectors.begin());
  if (uint64_t{falses} * (vectors.size() - falses) >
      limits::kTestVectorPairs / decision.conditions.size())
    return fault("a decision has more executed test vectors than the limit");
  for (uint32_t if_true = falses; if_true < vectors.size(); ++if_true) {
    for (uint32_t if_false = 0; if_false < falses; ++if_false) {
      const auto index = only_difference(vectors[if_false], vectors[if_true]);
      if (index && !decision.conditions[*index].independence_pair)
        decision.conditions[*index].independence_pair = {if_false, if_true};
    }
  }
  return {};
}

}  // namespace

OrFault<> TestVectors::number_paths(std::span<const ConditionLinks> links) {
  const auto count = static_cast<uint32_t>(links.size());
  position_of_id_.assign(count + 1, count);
  for (uint32_t position = 0; position < count; ++position)
    position_of_id_[links[position].id] = position;
  unseen_edges_.assign(count + 1, 0);
  for (const ConditionLinks& link : links) {
    for (const uint32_t next : link.next) {
      if (next > count || next == 1) return fault("a condition leads to one that cannot follow it");
      ++unseen_edges_[position_of_id_[next]];
    }
  }
  widths_.assign(count + 1, 0);
  widths_[0] = 1;
  edges_.clear();
  deciding_.clear();
  const auto add = [this](Edge edge) {
    edge.offset = static_cast<uint32_t>(widths_[edge.target]);
    edges_.push_back(edge);
    return (widths_[edge.target] += widths_[edge.source]) <= INT32_MAX;
  };
  constexpr std::string_view kTooMany = "a decision has more paths than a compiler numbers";
  queue_.assign(1, 0);
  for (size_t next = 0; next < queue_.size(); ++next) {
    for (const bool value : {false, true}) {
      const Edge edge{position_of_id_[links[queue_[next]].next[value]], 0, queue_[next], value};
      if (edge.target == end()) {
        // The offset keeps the order among equals, until the real one is known.
        deciding_.push_back(
            {edge.target, static_cast<uint32_t>(deciding_.size()), edge.source, value});
        continue;
      }
      if (!add(edge)) return fault(kTooMany);
      if (--unseen_edges_[edge.target] == 0) queue_.push_back(edge.target);
    }
  }
  if (queue_.size() != count) return fault("the conditions of a decision lead in a circle");
  std::ranges::sort(deciding_, {},
                    [this](Edge edge) { return std::pair(~widths_[edge.source], edge.offset); });
  if (!std::ranges::all_of(deciding_, add)) return fault(kTooMany);
  std::ranges::sort(edges_, {}, [](Edge edge) { return std::pair(edge.target, edge.offset); });
  return {};
}

TestVector TestVectors::path(uint32_t number) const {
  TestVector vector{std::vector(end(), Truth::NotEvaluated)};
  for (uint32_t position = end(); position != 0;) {
    const Edge& edge =
        *(std::ranges::upper_bound(edges_, std::pair(position, number), {},
                                   [](Edge one) { return std::pair(one.target, one.offset); }) -
          1);
    if (position == end()) vector.result = edge.value;
    vector.conditions[edge.source] = edge.value ? Truth::True : Truth::False;
    number -= edge.offset;
    position = edge.source;
  }
  return vector;
}

OrFault<> TestVectors::fill(Decision& decision, std::span<const ConditionLinks> links,
                            DecisionBits bits) {
  if (auto numbered = number_paths(links); !numbered) return numbered;
  for (const Edge& edge : edges_) {
    uint32_t& next = decision.conditions[edge.source].next[edge.value ? 1 : 0];
    if (edge.target != end() && next != Condition::kRuledOut) next = edge.target;
  }
  const auto paths = static_cast<uint32_t>(widths_[end()]);
  auto& executed = decision.executed;
  if (bits.is_of_llvm_18) {
    if (links.size() > kMostConditionsOfLlvm18)
      return fault("a decision has more conditions than its bits allow");
    for (uint32_t number = 0; number < paths; ++number) {
      TestVector vector = path(number);
      if (is_set(bits.bitmap, uint64_t{8} * bits.index + row_in_truth_table(vector, links)))
        executed.push_back(std::move(vector));
    }
  } else {
    if (bits.index < paths) return fault("a decision has more paths than bits");
    const uint32_t first = bits.index - paths;
    const uint64_t last = std::min<uint64_t>(bits.index, uint64_t{8} * bits.bitmap.size());
    for (uint32_t bit = first; bit < last; ++bit) {
      if (!is_set(bits.bitmap, bit)) continue;
      if (executed.size() > limits::kTestVectorPairs / 64 / links.size())
        return fault("a decision has more executed test vectors than the limit");
      executed.push_back(path(bit - first));
    }
  }
  if (executed.size() > 1)
    std::ranges::stable_partition(executed,
                                  [](const TestVector& vector) { return !vector.result; });
  return pair_up(decision);
}

}  // namespace proflens::coverage
