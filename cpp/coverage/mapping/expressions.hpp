#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "coverage/mapping/numbers.hpp"

namespace proflens::coverage {

/// A count in a mapping: zero, a counter, or the difference or the sum of two others.
struct Reference {
  enum Tag : uint8_t { Zero, Counter, Difference, Sum };

  uint64_t bits = 0;

  Tag tag() const { return static_cast<Tag>(bits & 3); }
  uint64_t index() const { return bits >> 2; }
};

/// One function's expressions. Each is computed once, when it is first asked for.
class Expressions {
 public:
  /// Without counters, the function never ran and all are 0.
  void read(Numbers& numbers, std::span<const uint64_t> counters);

  /// It is negative if the counters contradict each other. After a fault it means nothing.
  int64_t value_of(Reference reference) {
    if (reference.tag() >= Reference::Difference && !is_ready(reference)) compute(reference);
    return known_value_of(reference);
  }

  /// Empty unless a reference led nowhere, or to itself.
  std::string_view fault() const { return fault_; }
  bool lacks_counter() const { return lacks_counter_; }

 private:
  enum class State : uint8_t { Untouched, Begun, Done };
  struct Expression {
    Reference left;
    Reference right;
    int64_t left_value = 0;
    int64_t right_value = 0;
    State state = State::Untouched;
  };

  bool is_ready(Reference reference) const {
    return reference.index() < all_.size() && at(reference).state == State::Done;
  }
  const Expression& at(Reference reference) const {
    return all_[static_cast<size_t>(reference.index())];
  }
  int64_t known_value_of(Reference reference);
  void compute(Reference reference);

  std::span<const uint64_t> counters_;
  std::vector<Expression> all_;
  std::vector<Reference> waiting_;
  std::string_view fault_;
  bool lacks_counter_ = false;
};

}  // namespace proflens::coverage
