#include "paths/gcov_run.hpp"

#include <fmt/format.h>

#include "paths/gcov_prefix.hpp"
#include "paths/reasons.hpp"

namespace proflens::paths {
namespace {

constexpr std::string_view kProcessId = "<pid>";

/// GCC's runtime expands `%p` and `%q{VARIABLE}`, in the prefix too.
std::string expand_as_gcc(std::string_view path, const Variables& environment) {
  std::string expanded;
  while (!path.empty()) {
    size_t taken = 1;
    if (path.starts_with("%p")) {
      expanded += kProcessId;
      taken = 2;
    } else if (path.starts_with("%q{") && path.contains('}')) {
      taken = path.find('}') + 1;
      expanded += value_of(environment, path.substr(3, taken - 4)).value_or("");
    } else {
      expanded += path.front();
    }
    path.remove_prefix(taken);
  }
  return expanded;
}

Result<std::string> path_of(const Question& question, const std::string& gcda, PathSyntax syntax,
                            bool is_gcc) {
  const std::string moved = TRY(GcovPrefix(question.environment, is_gcc).apply(gcda, syntax));
  return syntax.resolved(is_gcc ? expand_as_gcc(moved, question.environment) : moved, question.cwd);
}

}  // namespace

Result<> follow_gcov_run(const Question& question, const Flags& flags, PathSyntax syntax,
                         Answer& answer) {
  const std::string& gcda = *flags.gcda;
  if (gcda.empty()) return fail(Diagnostic(PathReason::GcdaPathUnknown));
  // Only GCC has specifiers, and only it turns the slashes of an object's path into `#`.
  const std::string whole = value_of(question.environment, kGcovPrefix).value_or("") + gcda;
  const bool is_gcc =
      flags.is_gcc.value_or(whole.contains("%p") || whole.contains("%q{") || gcda.contains("/#"));
  GcovPrefix(question.environment, is_gcc).list(Effect::Relocates, answer.settings);
  answer.settings.push_back({Source::Program, gcda, Effect::Used});
  if (question.set_filename) {
    answer.settings.push_back(
        {Source::Call, call_text(*question.set_filename), Effect::OnlyForRaw});
  }
  if (const auto value = value_of(question.environment, kProfileFile)) {
    answer.settings.push_back(
        {Source::Environment, fmt::format("{}={}", kProfileFile, *value), Effect::OnlyForRaw});
  }
  answer.path = TRY(path_of(question, gcda, syntax, is_gcc));
  if (is_gcc && answer.path->contains(kProcessId))
    answer.placeholders.push_back({Placeholder::ProcessId, std::string(kProcessId)});
  if (const auto other = path_of(question, gcda, syntax, !is_gcc);
      !flags.is_gcc && other && other != answer.path) {
    answer.findings.add(Diagnostic(PathReason::GcovCompilerUnknown)
                            .with("compiler", is_gcc ? "GCC" : "clang")
                            .with("other", is_gcc ? "clang" : "GCC")
                            .with_private("path", excerpt(*other)));
  }
  return {};
}

}  // namespace proflens::paths
