// Finds the same function, callee or line in two profiles. Names match by their hashes, so a
// profile matches its own hashed copy.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "sample/model/profile.hpp"

namespace proflens::sample {

/// One of the two may be missing.
template <typename T>
struct Pair {
  std::optional<T> base;
  std::optional<T> test;
};

struct ProfilePair {
  const Profile& base;
  const Profile& test;

  /// The functions of the test profile by falling total, and then those that only the base has.
  std::vector<Pair<const Function*>> functions() const;
  std::vector<Pair<Body>> callees_of(const Pair<Body>& bodies) const;
};

/// The bodies' own lines.
std::vector<Pair<Line>> lines_of(const Pair<Body>& bodies);

Pair<Body> bodies_of(const Pair<const Function*>& functions);

}  // namespace proflens::sample
