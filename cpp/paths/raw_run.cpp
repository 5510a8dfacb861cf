#include "paths/raw_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "paths/compiled_name.hpp"
#include "paths/features.hpp"
#include "paths/gcov_prefix.hpp"
#include "paths/pattern.hpp"
#include "paths/reasons.hpp"

namespace proflens::paths {
namespace {

/// A pattern that the runtime has taken up.
struct Name {
  Source source;
  std::string pattern;
  Expansion expansion;
};

class RawRun {
 public:
  RawRun(const Question& question, const Flags& flags, PathSyntax syntax, Answer& answer)
      : question_(question),
        flags_(flags),
        syntax_(syntax),
        answer_(answer),
        prefix_(question.environment),
        variable_(value_of(question.environment, kProfileFile)),
        runtime_{*answer.release, syntax, value_of(question.environment, kTmpdir),
                 // Mach-O has a UUID, but the runtime does not read it.
                 flags.system == System::Apple ? false : flags.has_binary_id} {}

  Result<> follow() {
    const CompiledName compiled = TRY(compiled_name(flags_, runtime_.release, syntax_));
    const Name first = TRY(name_at_start(compiled));
    const bool heeds_call = question_.set_filename && !first.expansion.is_continuous;
    const Name last = heeds_call ? name_from_call() : first;
    answer_.pattern = last.expansion.is_rejected ? kDefaultName : last.pattern;
    list_settings(compiled, first, last);
    add_remarks(compiled, first, last);

    const Result<> written = check_writable(last.expansion);
    if (written) {
      answer_.path = resolved(last.expansion.name);
      answer_.placeholders = last.expansion.placeholders;
      check_destination(first, last);
    }
    note_empty_file(first.expansion);
    return written;
  }

 private:
  Name take_up(Source source, std::string_view pattern) const {
    return {source, std::string(pattern), expand_pattern(pattern, runtime_)};
  }

  std::string resolved(std::string_view path) const {
    return syntax_.resolved(path, question_.cwd);
  }

  /// A leading `%c` is no directory, so it stays in front.
  Result<std::string> under_prefix(std::string_view pattern) const {
    const std::string_view mode = pattern.starts_with("%c") ? "%c" : "";
    return std::string(mode) + TRY(prefix_.apply(pattern.substr(mode.size()), syntax_));
  }

  Result<Name> name_at_start(const CompiledName& compiled) const {
    if (variable_ && !variable_->empty()) return take_up(Source::Environment, *variable_);
    if (!compiled.pattern) return take_up(Source::Default, kDefaultName);
    if (!question_.relocating_runtime) return take_up(Source::Flag, *compiled.pattern);
    return take_up(Source::Flag, TRY(under_prefix(*compiled.pattern)));
  }

  Name name_from_call() const {
    return take_up(Source::Call,
                   question_.set_filename->empty() ? kDefaultName : *question_.set_filename);
  }

  void list_settings(const CompiledName& compiled, const Name& first, const Name& last) {
    const auto add = [&](Source source, std::string text, Effect effect) {
      answer_.settings.push_back({source, std::move(text), effect});
    };
    const Effect of_last = last.expansion.is_rejected ? Effect::Rejected : Effect::Used;
    const Effect of_first = last.source == Source::Call ? Effect::ReplacedByCall : of_last;
    if (const auto& argument = question_.set_filename) {
      add(Source::Call, call_text(*argument),
          last.source == Source::Call ? of_last : Effect::InContinuousMode);
    }
    if (variable_) {
      add(Source::Environment, fmt::format("{}={}", kProfileFile, *variable_),
          variable_->empty() ? Effect::Empty : of_first);
    }
    add(Source::Flag, compiled.flag,
        first.source == Source::Environment ? Effect::OutrankedByVariable : of_first);
    for (const auto& [flag, effect] : compiled.other_flags) add(Source::Flag, flag, effect);
    if (last.expansion.is_rejected) add(Source::Default, std::string(kDefaultName), Effect::Used);
    prefix_.list(!question_.relocating_runtime ? Effect::OnlyForGcda
                 : last.source == Source::Flag ? Effect::Relocates
                                               : Effect::OnlyForCompiledPath,
                 answer_.settings);
  }

  void add_remarks(const CompiledName& compiled, const Name& first, const Name& last) {
    const auto add_all = [&](const std::vector<Diagnostic>& remarks) {
      for (const Diagnostic& remark : remarks) answer_.findings.add(remark);
    };
    add_all(compiled.doubts);
    if (last.source == Source::Call && first.expansion.is_rejected)
      add_all(first.expansion.remarks);
    add_all(last.expansion.remarks);
    if (last.source == Source::Flag) add_all(compiled.remarks);
    if (flags_.continuous && !last.expansion.is_continuous) {
      answer_.findings.add(Diagnostic(PathReason::ContinuousModeLost));
    }
    if (!flags_.runner.empty()) {
      answer_.findings.add(
          Diagnostic(PathReason::RunnerSetsVariable).with("runner", flags_.runner));
    }
    if (prefix_.is_set() && !(question_.relocating_runtime && last.source == Source::Flag)) {
      Diagnostic ignored(question_.relocating_runtime ? PathReason::PrefixOnlyForCompiledPath
                                                      : PathReason::PrefixOnlyForGcda);
      if (const auto moved = under_prefix(*answer_.pattern)) {
        ignored.facts.push_back(
            {last.source == Source::Call ? "argument" : "llvm_profile_file", *moved, true});
      }
      answer_.findings.add(std::move(ignored));
    }
  }

  bool names_file(std::string_view path) const {
    const std::string_view file = path.substr(syntax_.directory_of(path).size());
    return !file.empty() && file != "." && file != "..";
  }

  bool is_null_device(std::string_view path) const {
    return path == "/dev/null" ||
           (flags_.system == System::Windows && (path == "NUL" || path == "nul"));
  }

  Result<> check_writable(const Expansion& expansion) const {
    if (!names_file(expansion.name)) {
      return fail(
          Diagnostic(PathReason::NoFileName).with_private("pattern", excerpt(*answer_.pattern)));
    }
    if (expansion.is_continuous && !flags_.relocates_counters && flags_.system != System::Apple) {
      return fail(Diagnostic(PathReason::ContinuousNeedsRelocation));
    }
    return {};
  }

  void check_destination(const Name& first, const Name& last) {
    const Expansion& expansion = last.expansion;
    if (is_null_device(expansion.name)) {
      answer_.path = expansion.name;
      return answer_.findings.add(Diagnostic(PathReason::ProfileDiscarded));
    }
    if (expansion.merges) return;
    if (last.source == Source::Call && has(runtime_.release, Feature::DirectoriesOnlyAtStart)) {
      const std::string_view directory = syntax_.directory_of(*answer_.path);
      const auto holds = [&](const std::string& path) {
        return resolved(path).starts_with(directory);
      };
      if (!holds(first.expansion.name) && !holds(std::string(kDefaultName))) {
        answer_.findings.add(Diagnostic(PathReason::DirectoryNotCreated)
                                 .with_private("directory", excerpt(directory)));
      }
    }
    if (!expansion.has_process_id) answer_.findings.add(Diagnostic(PathReason::SharedName));
  }

  /// Without `%m`, the file is created at start-up, whatever happens later.
  void note_empty_file(const Expansion& first) {
    const std::string path = resolved(first.name);
    if (first.merges || !names_file(first.name) || is_null_device(first.name)) return;
    if (path == answer_.path) return;
    answer_.empty_files.push_back(path);
    answer_.findings.add(Diagnostic(PathReason::EmptyFileLeft).with_private("path", excerpt(path)));
  }

  const Question& question_;
  const Flags& flags_;
  PathSyntax syntax_;
  Answer& answer_;
  GcovPrefix prefix_;
  std::optional<std::string> variable_;
  Runtime runtime_;
};

}  // namespace

Result<> follow_raw_run(const Question& question, const Flags& flags, PathSyntax syntax,
                        Answer& answer) {
  return RawRun(question, flags, syntax, answer).follow();
}

}  // namespace proflens::paths
