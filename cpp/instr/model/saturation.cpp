#include "instr/model/saturation.hpp"

#include <algorithm>
#include <utility>
#include "instr/catalogue/reasons.hpp"

namespace proflens {
namespace {

Saturation saturation_of(const Profile& profile, const Function& function) {
  Saturation found{&function};
  const auto look = [&](uint64_t count, uint64_t bound, const char* what, uint64_t number) {
    if (count >= bound && found.counts++ == 0) found = {&function, 1, what, number, count};
  };
  if (profile.is_pseudo(function)) return found;
  const auto counters = profile.counters_of(function);
  for (size_t i = 0; i < counters.size(); ++i) look(counters[i], kLargestCount, "counter", i);
  for (const ValueKind kind : kValueKinds) {
    const auto sites = profile.sites_of(function, kind);
    for (size_t i = 0; i < sites.size(); ++i) {
      for (const ValueCount& value : profile.values_of(sites[i])) {
        look(value.count, UINT64_MAX, "a value at site", i);
      }
    }
  }
  return found;
}

}  // namespace

Diagnostic Saturation::describe(const Profile& profile) const {
  return Diagnostic(InstrReason::CounterOverflow)
      .in_function(profile.name_of(*function))
      .with("what", what)
      .with("counter", first)
      .with("bound", Count{bound});
}

std::vector<Saturation> find_saturation(const Profile& profile) {
  uint64_t any_bits = 0;
  for (const uint64_t count : profile.counters) any_bits |= count;
  for (const ValueCount& value : profile.values) any_bits |= value.count;
  if (any_bits >> 63 == 0) return {};

  std::vector<Saturation> all;
  for (const Function& function : profile.functions) {
    const Saturation found = saturation_of(profile, function);
    if (found.counts > 0) all.push_back(found);
  }
  std::ranges::sort(all, {}, [&](const Saturation& found) {
    return std::pair(profile.name_of(*found.function), found.function->hash);
  });
  return all;
}

}  // namespace proflens
