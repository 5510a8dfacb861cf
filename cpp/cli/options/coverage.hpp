#pragma once

#include "cli/coverage_command.hpp"
#include "cli/options/comparing.hpp"

// The options of `coverage`.
namespace proflens::cli {

inline CLI::App* add_coverage(CLI::App& app, CoverageCommand& coverage) {
  CLI::App* command =
      app.add_subcommand("coverage", "Say which lines of source ran, from programs and their runs");
  command->add_option("inputs", coverage.inputs, "Programs, profiles, directories and archives")
      ->required()
      ->take_all();
  command->add_option("--format", coverage.format, "What to write (text)")
      ->check(CLI::IsMember({"text", "lcov", "cobertura", "markdown", "json", "html"}));
  command->add_option("-o,--output", coverage.output,
                      "Write to this file, or for html this folder");
  command
      ->add_option("--lcov-version", coverage.lcov_version, "The lcov that will read the file (2)")
      ->check(CLI::IsMember({1, 2}));
  command->add_option("--sources", coverage.sources, "Find the sources under this directory")
      ->type_name("DIR");
  command->add_flag("--embed-sources", coverage.embeds_sources,
                    "Put the text of the sources into the JSON");
  command
      ->add_option("--ignore", coverage.ignored,
                   "Leave out the files whose paths match this regular expression")
      ->type_name("RE")
      ->allow_extra_args(false)
      ->take_all();
  command
      ->add_option("--diff", coverage.patch,
                   "Also give the coverage of the lines that this patch adds; - for standard input")
      ->type_name("PATCH");
  command
      ->add_option("--baseline", coverage.baseline,
                   "Also give the lines lost and gained against this profile or directory")
      ->type_name("PROFILE");
  add_percent_option(*command, "--min-lines", coverage.gates.min_lines, 100,
                     "Fail if fewer lines are covered");
  add_percent_option(*command, "--min-branches", coverage.gates.min_branches, 100,
                     "Fail if fewer sides of branches are");
  add_percent_option(*command, "--min-changed", coverage.gates.min_changed, 100,
                     "Fail if fewer of the patch's lines are");
  add_severity_options(*command, coverage.severities);
  add_threads_option(*command, coverage.threads);
  return command;
}

}  // namespace proflens::cli
