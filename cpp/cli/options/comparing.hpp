#pragma once

#include <cstdlib>

#include "cli/compare_commands.hpp"
#include "cli/options/common.hpp"

// The options of `overlap` and `diff`.
namespace proflens::cli {

inline CLI::App* add_overlap(CLI::App& app, OverlapCommand& overlap) {
  CLI::App* command = app.add_subcommand("overlap", "Score two profiles as llvm-profdata does");
  command->add_option("base", overlap.base, "A profile")->required();
  command->add_option("test", overlap.test, "Another, of any version")->required();
  command->add_option("-o,--output", overlap.output, "Write to this file");
  command->add_flag("--cs", overlap.context_sensitive,
                    "Take the sums of the context-sensitive records");
  command->add_option("--function", overlap.options.function,
                      "Also score the functions whose names contain this");
  command
      ->add_option("--value-cutoff", overlap.options.value_cutoff,
                   "Also score the functions with a count this large")
      ->check(whole_number());
  command
      ->add_option("--similarity-cutoff", overlap.similarity_cutoff,
                   "Also score the sampled functions that are less alike than this many millionths")
      ->check(whole_number());
  accept_kind_flags(*command, {"--instr", "--sample"});
  refuse_looking_programs_up(*command);
  refuse(*command, {"--memory", "--profiled-binary"}, "proflens does not compare heap profiles");
  refuse(*command, {"--debug-info", "--binary-file"}, "merge the runs with their program first");
  return command;
}

inline void add_percent_option(CLI::App& command, const std::string& name,
                               std::optional<double>& percent, double most,
                               const std::string& help) {
  const auto set = [name, most, &percent](const std::string& text) {
    // CLI11's own conversion would read "9,5" as 95.
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    const std::string_view rest = end;
    if (rest == text || !(rest.empty() || rest == "%") || !(value >= 0 && value <= most)) {
      throw UsageError(name + ": \"" + text + "\" is not a percentage, such as 90 or 99.5");
    }
    percent = value;
  };
  command.add_option_function<std::string>(name, set, help)->type_name("PERCENT");
}

inline CLI::App* add_diff(CLI::App& app, DiffCommand& diff) {
  CLI::App* command =
      app.add_subcommand("diff", "Say how two profiles differ, and which functions are why");
  command
      ->add_option("base", diff.before,
                   "The profile, or the folder of runs, that is known to be good")
      ->required();
  command->add_option("new", diff.after, "Another, of any version")->required();
  command->add_flag("--json", diff.json, "Report as JSON");
  add_percent_option(*command, "--min-overlap", diff.thresholds.min_overlap, 100,
                     "Fail if the overlap is lower");
  add_percent_option(*command, "--min-total", diff.thresholds.min_total, 1e22,
                     "Fail if the new total count is a smaller part of the base's");
  add_percent_option(*command, "--max-stale", diff.max_stale, 100,
                     "Fail if stale functions hold more of the base's counts");
  command->add_option("--top", diff.top, "How many functions each list shows (10)")
      ->check(whole_number());
  command->add_option("--function", diff.function,
                      "Show the counters of the functions whose names contain this");
  command->add_flag("--cs", diff.context_sensitive, "Compare the context-sensitive records");
  return command;
}

}  // namespace proflens::cli
