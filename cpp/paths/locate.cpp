#include "paths/locate.hpp"

#include <algorithm>
#include <utility>

#include "paths/features.hpp"
#include "paths/flags.hpp"
#include "paths/gcov_run.hpp"
#include "paths/raw_run.hpp"
#include "paths/reasons.hpp"

namespace proflens::paths {
namespace {

/// For when the flags name no target: the paths are then the only sign of the system.
System system_of_paths(const Question& question, const Flags& flags) {
  if (question.cwd.starts_with('/')) {
    return question.cwd.starts_with("/Users/") ? System::Apple : System::Other;
  }
  std::vector<std::optional<std::string>> paths = {question.cwd, question.set_filename, flags.gcda,
                                                   flags.exact_pattern};
  for (const std::string_view name : {kProfileFile, kGcovPrefix, kTmpdir}) {
    paths.push_back(value_of(question.environment, name));
  }
  for (const ProfileFlag& flag : flags.instrumenting) paths.push_back(flag.value);
  const auto is_windows = [](const std::optional<std::string>& path) {
    return path && (path->contains('\\') || is_windows_root(*path));
  };
  return std::ranges::any_of(paths, is_windows) ? System::Windows : System::Other;
}

void take_in_variables(const Flags& flags, Variables& environment, Findings& findings) {
  for (const auto& [name, value] : flags.environment) {
    if (!environment.emplace(name, value).second) continue;
    findings.add(Diagnostic(PathReason::VariableAmongFlags).with("variable", name));
  }
}

void check_spelling(const Variables& environment, Findings& findings) {
  constexpr std::string_view kOthers[] = {"LLVM_PROFILE_VERBOSE", "LLVM_PROFILE_NO_MMAP"};
  if (environment.contains(kProfileFile)) return;
  for (const auto& [name, value] : environment) {
    if (name.starts_with("LLVM_PROF") && std::ranges::find(kOthers, name) == std::end(kOthers)) {
      findings.add(
          Diagnostic(PathReason::VariableMisspelt).with_private("variable", excerpt(name)));
    }
  }
}

Result<> follow_run(Question& question, Answer& answer) {
  if (!has(*answer.release, Feature::Patterns)) {
    return fail(Diagnostic(PathReason::ReleaseNotModelled)
                    .with("llvm", answer.release->llvm)
                    .with("since", first_with(Feature::Patterns).llvm));
  }
  Flags flags = read_flags(question.flags);
  if (question.gcda) {
    flags.gcda = question.gcda;
    flags.instrumenting.clear();
  }
  take_in_variables(flags, question.environment, answer.findings);
  if (flags.system == System::Unknown) flags.system = system_of_paths(question, flags);
  const PathSyntax syntax(flags.system == System::Windows || is_windows_root(question.cwd));

  if (flags.gcda && std::ranges::all_of(flags.instrumenting, &ProfileFlag::is_cancelled)) {
    TRY(follow_gcov_run(question, flags, syntax, answer));
  } else {
    check_spelling(question.environment, answer.findings);
    TRY(follow_raw_run(question, flags, syntax, answer));
  }
  answer.is_relative = syntax.is_relative(*answer.path);
  return {};
}

}  // namespace

Answer locate_profile(Question question) {
  Answer answer{.release = question.release != nullptr ? question.release : &newest_release()};
  if (Result<> run = follow_run(question, answer); !run)
    answer.findings.add(std::move(run).error());
  return answer;
}

std::span<const Release> modelled_releases() {
  return {&first_with(Feature::Patterns), &newest_release() + 1};
}

}  // namespace proflens::paths
