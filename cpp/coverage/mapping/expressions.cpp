#include "coverage/mapping/expressions.hpp"

#include <algorithm>

namespace proflens::coverage {

void Expressions::read(Numbers& numbers, std::span<const uint64_t> counters) {
  counters_ = counters;
  fault_ = {};
  lacks_counter_ = false;
  all_.clear();
  for (size_t left = numbers.next_count(2); left > 0; --left)
    all_.push_back({{numbers.next()}, {numbers.next()}});
}

int64_t Expressions::known_value_of(Reference reference) {
  if (reference.tag() == Reference::Zero) return 0;
  if (reference.tag() == Reference::Counter) {
    if (reference.index() < counters_.size())
      return static_cast<int64_t>(
          std::min<uint64_t>(counters_[static_cast<size_t>(reference.index())], INT64_MAX));
    lacks_counter_ |= !counters_.empty();
    return 0;
  }
  if (!fault_.empty()) return 0;
  const Expression& expression = at(reference);
  int64_t value = 0;
  const bool overflows =
      reference.tag() == Reference::Sum
          ? __builtin_add_overflow(expression.left_value, expression.right_value, &value)
          : __builtin_sub_overflow(expression.left_value, expression.right_value, &value);
  if (!overflows) return value;
  return expression.left_value < 0 ? INT64_MIN : INT64_MAX;
}

// Not by recursion: a switch of many cases makes a chain of as many expressions.
void Expressions::compute(Reference reference) {
  const auto is_pending = [this](Reference operand) {
    return operand.tag() >= Reference::Difference && !is_ready(operand);
  };
  for (waiting_.assign(1, reference); !waiting_.empty() && fault_.empty();) {
    if (waiting_.back().index() >= all_.size()) {
      fault_ = "it refers to an expression that it does not have";
      return;
    }
    Expression& expression = all_[static_cast<size_t>(waiting_.back().index())];
    expression.state = State::Begun;
    const Reference operand = is_pending(expression.left) ? expression.left : expression.right;
    if (is_pending(operand)) {
      if (operand.index() < all_.size() && at(operand).state == State::Begun)
        fault_ = "an expression depends on itself";
      waiting_.push_back(operand);
      continue;
    }
    expression.left_value = known_value_of(expression.left);
    expression.right_value = known_value_of(expression.right);
    expression.state = State::Done;
    waiting_.pop_back();
  }
}

}  // namespace proflens::coverage
