#include "paths/compiled_name.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "paths/features.hpp"
#include "paths/pattern.hpp"
#include "paths/reasons.hpp"

namespace proflens::paths {
namespace {

constexpr std::pair<FlagKind, FlagKind> kConflicts[] = {
    {FlagKind::FrontEnd, FlagKind::Ir},
    {FlagKind::Ir, FlagKind::ContextSensitive},
    {FlagKind::RustCoverage, FlagKind::RustIr},
};

const ProfileFlag* in_force(const Flags& flags, FlagKind kind) {
  const auto found = std::ranges::find_if(
      flags.instrumenting, [&](auto& flag) { return flag.kind == kind && !flag.is_cancelled; });
  return found == flags.instrumenting.end() ? nullptr : &*found;
}

std::string without_value(const ProfileFlag& flag) {
  return flag.value ? flag.text.substr(0, flag.text.size() - flag.value->size() - 1) : flag.text;
}

Result<> require(const Release& release, Feature feature, std::string_view flag) {
  if (has(release, feature)) return {};
  return fail(Diagnostic(PathReason::FlagTooNew)
                  .with("flag", flag)
                  .with("llvm", release.llvm)
                  .with("since", first_with(feature).llvm));
}

Result<> check_accepted(const Flags& flags, const Release& release) {
  std::map<std::pair<size_t, FlagKind>, const ProfileFlag*> by_group;
  for (const ProfileFlag& flag : flags.instrumenting) {
    if (!flag.is_cancelled && flag.step != Step::Link) by_group[{flag.group, flag.kind}] = &flag;
  }
  for (const auto& [key, first] : by_group) {
    for (const auto& [one, other] : kConflicts) {
      const auto second = by_group.find({key.first, other});
      if (first->kind != one || second == by_group.end()) continue;
      return fail(
          Diagnostic(PathReason::FlagsConflict)
              .with_private("flags", std::vector{"`" + without_value(*first) + "`",
                                                 "`" + without_value(*second->second) + "`"}));
    }
  }
  if (in_force(flags, FlagKind::ContextSensitive) != nullptr) {
    TRY(require(release, Feature::ContextSensitiveFlag, "-fcs-profile-generate"));
  }
  if (in_force(flags, FlagKind::ColdFunctions) != nullptr) {
    TRY(require(release, Feature::ColdFunctionFlag, "-fprofile-generate-cold-function-coverage"));
  }
  if (flags.continuous) return require(release, Feature::ContinuousFlag, "-fprofile-continuous");
  if (!flags.relocates_counters) return {};
  return require(release, Feature::CounterRelocation, "-runtime-counter-relocation");
}

/// The flag that decides in each group that compiles, or else in each that links.
std::vector<const ProfileFlag*> deciding_flags(const Flags& flags, Step step) {
  std::map<size_t, const ProfileFlag*> by_group;
  for (const ProfileFlag& flag : flags.instrumenting) {
    if (flag.is_cancelled || (flag.step == Step::Link) != (step == Step::Link)) continue;
    const ProfileFlag*& deciding = by_group[flag.group];
    // That one wins over a front-end flag wherever it stands.
    if (deciding == nullptr || deciding->kind != FlagKind::ContextSensitive) deciding = &flag;
  }
  std::vector<const ProfileFlag*> found;
  found.reserve(by_group.size());
  for (const auto& entry : by_group) found.push_back(entry.second);
  return found;
}

std::optional<Diagnostic> doubt_about(const ProfileFlag& flag, const Flags& flags) {
  const bool lacks_level = flag.kind == FlagKind::ContextSensitive && !flags.optimises;
  const bool lacks_samples = flag.kind == FlagKind::ColdFunctions && !flags.uses_sample_profile;
  if (!lacks_level && !lacks_samples) return std::nullopt;
  return Diagnostic(PathReason::MayInstrumentNothing)
      .with("flag", without_value(flag))
      .with("condition", lacks_level ? "without `-O1` or higher, which these flags lack"
                                     : "but the functions that `-fprofile-sample-use` shows to be "
                                       "cold, and these flags have no such profile");
}

bool takes_directory(FlagKind kind) {
  return kind != FlagKind::FrontEnd && kind != FlagKind::RustCoverage &&
         kind != FlagKind::SwiftCoverage;
}

std::optional<std::string> pattern_of(const ProfileFlag& flag, bool correlates,
                                      const Release& release, PathSyntax syntax) {
  if (flag.kind == FlagKind::RustCoverage && has(release, Feature::RustCoverageDefault)) {
    return "default_%m_%p.profraw";
  }
  if (!takes_directory(flag.kind)) {
    return flag.kind == FlagKind::FrontEnd && flag.value != "" ? flag.value : std::nullopt;
  }
  const bool is_clang_ir = flag.kind == FlagKind::Ir || flag.kind == FlagKind::ContextSensitive;
  if (is_clang_ir && correlates && !flag.value && has(release, Feature::LiteDefault)) {
    return has(release, Feature::MergingLiteDefault) ? "default_%m.proflite"
                                                     : "default_%p.proflite";
  }
  return syntax.joined(flag.value.value_or(""),
                       has(release, Feature::MergingDefault) ? "default_%m.profraw" : kDefaultName);
}

}  // namespace

Result<CompiledName> compiled_name(const Flags& flags, const Release& release, PathSyntax syntax) {
  const auto compiling = deciding_flags(flags, Step::Compile);
  const auto linking = deciding_flags(flags, Step::Link);
  if (compiling.empty() && linking.empty()) {
    if (flags.gcov_flag.empty()) return fail(Diagnostic(PathReason::NotInstrumented));
    return fail(Diagnostic(PathReason::GcdaPathUnknown).with("flag", flags.gcov_flag));
  }
  TRY(check_accepted(flags, release));
  const auto stored_by = [&](const ProfileFlag* flag) {
    return pattern_of(*flag, flags.correlates, release, syntax);
  };
  // An object without a name leaves the choice to the others.
  const auto named =
      std::ranges::find_if(compiling, [&](auto* each) { return stored_by(each).has_value(); });
  const ProfileFlag* const flag = named != compiling.end() ? *named
                                  : !compiling.empty()     ? compiling.front()
                                                           : linking.front();
  // With link-time optimisation, the context-sensitive counters are added by the linker.
  const bool instruments_late =
      flag->kind == FlagKind::ContextSensitive && flags.optimises_when_linking;
  if (compiling.empty() && flags.tells_of_compiling && !instruments_late) {
    return CompiledName{.flag = flag->text,
                        .doubts = {Diagnostic(PathReason::ObjectsNotInstrumented)
                                       .with_private("flag", excerpt(flag->text))}};
  }
  CompiledName name{flag->text, stored_by(flag)};
  if (auto doubt = doubt_about(*flag, flags)) name.doubts.push_back(*std::move(doubt));
  if (compiling.empty() && !instruments_late) {
    name.remarks.push_back(
        Diagnostic(PathReason::OnlyLinkFlags).with_private("flag", excerpt(flag->text)));
  }
  const auto rival = std::ranges::find_if(
      compiling, [&](auto* other) { return stored_by(other) && stored_by(other) != name.pattern; });
  if (rival != compiling.end()) {
    name.remarks.push_back(
        Diagnostic(PathReason::NamesCompete)
            .with_private("flags", std::vector{"`" + excerpt(flag->text) + "`",
                                               "`" + excerpt((*rival)->text) + "`"}));
  }
  const bool is_exact = flags.exact_pattern && !flags.exact_pattern->empty();
  for (const ProfileFlag& other : flags.instrumenting) {
    // A build log repeats one flag for every object.
    const bool is_repeat = other.text == flag->text && !other.is_cancelled;
    if (is_repeat && !(is_exact && &other == flag && other.value)) continue;
    name.other_flags.emplace_back(
        other.text, other.step == Step::Link ? Effect::OnlyLinks : Effect::OutrankedByFlag);
  }
  if (is_exact) {
    name.flag = "-fprofile-instrument-path=" + *flags.exact_pattern;
    name.pattern = flags.exact_pattern;
  } else if (flag->kind == FlagKind::SwiftIr) {
    name.remarks.emplace_back(PathReason::DefaultNameInDoubt);
  } else if (takes_directory(flag->kind) && flag->value &&
             (flag->value->ends_with(".profraw") || flag->value->ends_with(".profdata"))) {
    name.remarks.push_back(Diagnostic(PathReason::FlagTakesDirectory)
                               .with_private("directory", excerpt(*flag->value)));
  }
  if (flags.continuous) name.pattern = "%c" + name.pattern.value_or(std::string(kDefaultName));
  return name;
}

}  // namespace proflens::paths
