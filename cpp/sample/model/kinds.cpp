#include "sample/model/kinds.hpp"

#include <string>

#include "sample/model/profile.hpp"
#include "sample/reasons.hpp"

namespace proflens::sample {

Diagnostic mixed_kinds(KindOfFile first, KindOfFile second) {
  return Diagnostic(SampleReason::MixedKinds)
      .with("first_kind", first.kind)
      .with_private("first_file", std::string(first.file))
      .with("second_kind", second.kind)
      .with_private("second_file", std::string(second.file));
}

std::optional<Diagnostic> why_unlike(uint32_t traits, std::string_view file, uint32_t other_traits,
                                     std::string_view other_file) {
  struct Aspect {
    Trait trait;
    std::string_view without;
    std::string_view with;
  };
  constexpr Aspect kAspects[] = {
      {Probes, "samples of lines", "samples of pseudo probes"},
      {Contexts, "samples by function", "samples by calling context"},
      {HashedContexts, "contexts that name their callers", "contexts that LLVM 13 hashed whole"}};
  for (const auto& [trait, without, with] : kAspects) {
    if (((traits ^ other_traits) & trait) == 0) continue;
    const bool first_has_it = (traits & trait) != 0;
    return mixed_kinds({first_has_it ? with : without, file},
                       {first_has_it ? without : with, other_file});
  }
  return std::nullopt;
}

}  // namespace proflens::sample
