#include "sample/model/builder.hpp"

#include <string>
#include <utility>

#include "base/bytes/numbers.hpp"
#include "sample/reasons.hpp"

namespace proflens::sample {

Builder::Builder(Profile& profile) : profile_(profile) {
  places_.reserve(profile.functions.size());
  for (uint32_t place = 0; place < profile.functions.size(); ++place)
    places_.emplace(profile.key_of(profile.functions[place]), place);
}

void Builder::append(uint64_t key, std::span<const Caller> callers,
                     std::span<const Entry> entries) {
  const auto [place, is_new] =
      places_.try_emplace(key, static_cast<uint32_t>(profile_.functions.size()));
  if (is_new) profile_.functions.push_back({{callers.begin(), callers.end()}});
  Entries& all = profile_.functions[place->second].entries;
  all.insert(all.end(), entries.begin(), entries.end());
  if (!is_new || !is_normal(entries, profile_.names)) disordered_.insert(key);
}

void Builder::add(Function function) {
  const uint64_t key = profile_.key_of(function);
  const auto [place, is_new] =
      places_.try_emplace(key, static_cast<uint32_t>(profile_.functions.size()));
  if (is_new) return profile_.functions.push_back(std::move(function));
  Entries& sums = profile_.functions[place->second].entries;
  Losses losses;
  if (add_entries(sums, function.entries, profile_.names, scratch_, losses))
    disordered_.insert(key);
  sums.assign(scratch_.begin(), scratch_.end());
  note(key, losses);
}

void Builder::multiply(Function& function, uint64_t weight) {
  if (weight == 1) return;
  Losses losses;
  sample::multiply(function.entries, weight, losses);
  note(profile_.key_of(function), losses);
}

void Builder::note(uint64_t key, const Losses& losses) {
  if (!losses.has_overflow && !losses.has_conflict) return;
  Losses& all = losses_[key];
  all.has_overflow |= losses.has_overflow;
  all.has_conflict |= losses.has_conflict;
  all.dropped_samples = saturating_add(all.dropped_samples, losses.dropped_samples);
}

void Builder::assume_any_order() {
  for (const auto& [key, place] : places_) disordered_.insert(key);
}

void Builder::finish(Findings& findings) {
  for (const uint64_t key : disordered_) {
    Losses losses;
    normalize(profile_.functions[places_.at(key)].entries, profile_.names, losses);
    note(key, losses);
  }
  for (const auto& [key, losses] : losses_) {
    const std::string name = profile_.context_of(profile_.functions[places_.at(key)]);
    if (losses.has_overflow) findings.add(Diagnostic(SampleReason::Overflow).in_function(name));
    if (losses.has_conflict) {
      findings.add(Diagnostic(SampleReason::ChecksumsDiffer)
                       .in_function(name)
                       .with("dropped", Count{losses.dropped_samples}));
    }
  }
}

}  // namespace proflens::sample
