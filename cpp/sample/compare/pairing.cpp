#include "sample/compare/pairing.hpp"

#include <ankerl/unordered_dense.h>

#include <utility>

#include "sample/model/name_order.hpp"

namespace proflens::sample {
namespace {

/// Both lists are sorted by their keys.
template <typename T>
std::vector<Pair<T>> pair_up(const std::vector<T>& base, const auto& key_in_base,
                             const std::vector<T>& test, const auto& key_in_test) {
  std::vector<Pair<T>> pairs;
  auto next = test.begin();
  for (const T& one : base) {
    for (; next != test.end() && key_in_test(*next) < key_in_base(one); ++next)
      pairs.push_back({std::nullopt, *next});
    pairs.push_back({one});
    if (next != test.end() && key_in_test(*next) == key_in_base(one)) pairs.back().test = *next++;
  }
  for (; next != test.end(); ++next) pairs.push_back({std::nullopt, *next});
  return pairs;
}

}  // namespace

std::vector<Pair<const Function*>> ProfilePair::functions() const {
  std::vector<Pair<const Function*>> pairs;
  ankerl::unordered_dense::map<uint64_t, size_t> places;
  for (const Function* const function : NameOrder(test).functions()) {
    places.emplace(test.key_of(*function), pairs.size());
    pairs.push_back({std::nullopt, function});
  }
  for (const Function* const function : NameOrder(base).functions()) {
    const auto place = places.find(base.key_of(*function));
    (place == places.end() ? pairs.emplace_back() : pairs[place->second]).base = function;
  }
  return pairs;
}

std::vector<Pair<Body>> ProfilePair::callees_of(const Pair<Body>& bodies) const {
  const auto callees = [](const std::optional<Body>& body) {
    return body ? body->callees() : std::vector<Body>();
  };
  const auto key_in = [](const Profile& profile) {
    return [&profile](const Body& callee) {
      return std::pair(callee.place(), profile.names.ref(callee.name()));
    };
  };
  return pair_up(callees(bodies.base), key_in(base), callees(bodies.test), key_in(test));
}

std::vector<Pair<Line>> lines_of(const Pair<Body>& bodies) {
  const auto lines = [](const std::optional<Body>& body) {
    std::vector<Line> all;
    if (body) body->for_each_line([&](const Line& line) { all.push_back(line); });
    return all;
  };
  const auto place_of = [](const Line& line) { return line.place; };
  return pair_up(lines(bodies.base), place_of, lines(bodies.test), place_of);
}

Pair<Body> bodies_of(const Pair<const Function*>& functions) {
  const auto body_of = [](const Function* function) { return function->body(); };
  return {functions.base.transform(body_of), functions.test.transform(body_of)};
}

}  // namespace proflens::sample
