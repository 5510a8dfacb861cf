#include "sample/model/profile.hpp"

#include <algorithm>

#include "base/bytes/leb128.hpp"

namespace proflens::sample {

uint64_t Summary::hot_threshold() const {
  const auto found = std::ranges::find(cutoffs, kHotCutoff, &CutoffEntry::cutoff);
  return found == cutoffs.end() ? 0 : found->min_count;
}

std::string Profile::spelling_of(NameId name) const {
  const std::string_view text = names.text(name);
  return text.empty() && has(Hashed) ? std::to_string(names.ref(name)) : std::string(text);
}

std::string Profile::context_of(const Function& function) const {
  std::string context;
  for (const Caller& caller : function.callers)
    context += spelling_of(caller.name) + ":" + to_text(caller.place) + " @ ";
  return context + spelling_of(function.name());
}

uint64_t Profile::key_of(std::span<const Caller> callers, NameId name) const {
  if (callers.empty()) return names.ref(name);
  std::string steps;
  for (const auto& [caller, place] : callers) {
    for (const uint64_t part :
         {names.ref(caller), uint64_t{place.offset}, uint64_t{place.discriminator}})
      append_uleb128(steps, part);
  }
  append_uleb128(steps, names.ref(name));
  return name_ref_of(steps);
}

}  // namespace proflens::sample
