#include "workspace/aligned_samples.hpp"

#include <algorithm>
#include <map>

#include "base/names/symbol_name.hpp"
#include "instr/compare/renames.hpp"

namespace proflens {
namespace {

using Bodies = sample::Pair<sample::Body>;

/// Calls `visit(callees, lines)` for each line, with the inlined callees that it lies in.
void walk(const sample::ProfilePair& profiles, const Bodies& bodies, std::vector<Bodies>& callees,
          const auto& visit) {
  for (const auto& lines : sample::lines_of(bodies)) visit(callees, lines);
  for (const Bodies& callee : profiles.callees_of(bodies)) {
    callees.push_back(callee);
    walk(profiles, callee, callees, visit);
    callees.pop_back();
  }
}

}  // namespace

AlignedSamples::AlignedSamples(const sample::Profile& base, const sample::Profile& next)
    : profiles_{base, next}, pairs_(profiles_.functions()) {
  if (!base.has(sample::Contexts)) pair_renamed();
  for (size_t pair = 0; pair < pairs_.size(); ++pair) add(pair);
}

/// The diff finds these too, but can only call them renamed if their counters line up.
void AlignedSamples::pair_renamed() {
  std::map<std::string, std::vector<Functions*>> lone;
  for (Functions& pair : pairs_) {
    if (!pair.base || !pair.test)
      lone[build_independent_name(name_of(pair, pair.base.has_value()))].push_back(&pair);
  }
  for (const auto& [name, some] : lone) {
    if (some.size() == 2 && some[0]->test && some[1]->base) some[0]->base.swap(some[1]->base);
  }
}

/// Of two that are one function, a name is better than a hash.
std::string AlignedSamples::name_of(const Functions& functions, bool in_base) const {
  const auto& [base, test] = profiles_;
  if (functions.base && functions.test &&
      base.key_of(**functions.base) == test.key_of(**functions.test))
    in_base = test.has(sample::Hashed);
  const std::string name =
      in_base ? base.context_of(**functions.base) : test.context_of(**functions.test);
  return base.has(sample::Contexts) ? "[" + name + "]" : name;
}

void AlignedSamples::add(size_t pair) {
  const Functions& functions = pairs_[pair];
  uint32_t counters = 0;
  const auto add_counter = [&](const std::vector<Bodies>&,
                               const sample::Pair<sample::Line>& lines) {
    const auto count = [](const std::optional<sample::Line>& line) {
      return line ? std::min(line->samples, kLargestCount) : 0;
    };
    if (functions.base) before_.profile.counters.push_back(count(lines.base));
    if (functions.test) after_.profile.counters.push_back(count(lines.test));
    ++counters;
  };
  std::vector<Bodies> callees;
  walk(profiles_, sample::bodies_of(functions), callees, add_counter);
  // A record of counters is never empty.
  if (counters == 0) add_counter({}, {});

  for (const bool in_base : {true, false}) {
    const auto& function = in_base ? functions.base : functions.test;
    if (!function) continue;
    Side& side = in_base ? before_ : after_;
    const uint64_t key = (in_base ? profiles_.base : profiles_.test).key_of(**function);
    side.profile.add_function(side.profile.names.intern(name_of(functions, in_base), key),
                              (*function)->body().checksum(), counters);
    side.pairs.push_back(pair);
  }
}

std::vector<std::string> AlignedSamples::places_of(const Change& change) const {
  const size_t pair = change.after != nullptr ? after_.pairs[change.after->functions.front()]
                                              : before_.pairs[change.before->functions.front()];
  std::vector<std::string> places;
  const auto add_place = [&](const std::vector<Bodies>& callees,
                             const sample::Pair<sample::Line>& lines) {
    std::string& place = places.emplace_back();
    for (const auto& [base, test] : callees) {
      const bool in_base = base && (!test || profiles_.test.has(sample::Hashed));
      const sample::Body& callee = in_base ? *base : *test;
      const std::string name =
          (in_base ? profiles_.base : profiles_.test).spelling_of(callee.name());
      place += to_text(callee.place()) + " " + function_label(name) + " → ";
    }
    place += to_text((lines.base ? lines.base : lines.test)->place);
  };
  std::vector<Bodies> callees;
  walk(profiles_, sample::bodies_of(pairs_[pair]), callees, add_place);
  return places;
}

}  // namespace proflens
