#include "paths/compiled_name.hpp"

#include <algorithm>
#include <utility>

#include "paths/features.hpp"
#include "paths/pattern.hpp"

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
  return fail(Diagnostic(Reason::FlagTooNew)
                  .with("flag", flag)
                  .with("llvm", release.llvm)
                  .with("since", first_with(feature).llvm));
}

Result<> check_accepted(const Flags& flags, const Release& release) {
  for (const auto& [one, other] : kConflicts) {
    const ProfileFlag* const first = in_force(flags, one);
    const ProfileFlag* const second = in_force(flags, other);
    if (first == nullptr || second == nullptr) continue;
    return fail(Diagnostic(Reason::FlagsConflict)
                    .with_private("flags", std::vector{"`" + without_value(*first) + "`",
                                                       "`" + without_value(*second) + "`"}));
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

const ProfileFlag* deciding_flag(const Flags& flags) {
  // It wins over a front-end flag wherever that stands.
  if (const ProfileFlag* flag = in_force(flags, FlagKind::ContextSensitive)) return flag;
  const auto found = std::find_if(flags.instrumenting.rbegin(), flags.instrumenting.rend(),
                                  [](auto& flag) { return !flag.is_cancelled; });
  return found == flags.instrumenting.rend() ? nullptr : &*found;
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
  const ProfileFlag* const flag = deciding_flag(flags);
  if (flag == nullptr) {
    if (flags.gcov_flag.empty()) return fail(Diagnostic(Reason::NotInstrumented));
    return fail(Diagnostic(Reason::GcdaPathUnknown).with("flag", flags.gcov_flag));
  }
  TRY(check_accepted(flags, release));

  CompiledName name{flag->text, pattern_of(*flag, flags.correlates, release, syntax)};
  const bool is_exact = flags.exact_pattern && !flags.exact_pattern->empty();
  for (const ProfileFlag& other : flags.instrumenting) {
    if (&other != flag || (is_exact && other.value)) name.outranked_flags.push_back(other.text);
  }
  if (is_exact) {
    name.flag = "-fprofile-instrument-path=" + *flags.exact_pattern;
    name.pattern = flags.exact_pattern;
  } else if (flag->kind == FlagKind::SwiftIr) {
    name.remarks.emplace_back(Reason::DefaultNameInDoubt);
  } else if (takes_directory(flag->kind) && flag->value &&
             (flag->value->ends_with(".profraw") || flag->value->ends_with(".profdata"))) {
    name.remarks.push_back(
        Diagnostic(Reason::FlagTakesDirectory).with_private("directory", excerpt(*flag->value)));
  }
  if (flags.continuous) name.pattern = "%c" + name.pattern.value_or(std::string(kDefaultName));
  return name;
}

}  // namespace proflens::paths
