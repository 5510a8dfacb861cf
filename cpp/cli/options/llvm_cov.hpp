#pragma once

#include "cli/cov_command.hpp"
#include "cli/options/common.hpp"

namespace proflens::cli {

/// An option that may be given again, with one value each time.
inline CLI::Option* add_list(CLI::App& command, const std::string& name,
                             std::vector<std::string>& values, const std::string& help) {
  return command.add_option(name, values, help)->allow_extra_args(false)->take_all();
}

inline void add_cov_inputs(CLI::App& command, CovCommand& cov) {
  command.add_option("program", cov.positionals, "A program, and then source files or folders")
      ->take_all();
  add_list(command, "--object", cov.objects, "One more program")->type_name("PROGRAM");
  command.add_option("--sources", cov.sources, "Source files or folders")->take_all();
  add_list(command, "--instr-profile", cov.profiles, "A profile of any format, or a folder of them")
      ->type_name("PATH");
  command.add_flag("--empty-profile", cov.is_profile_empty, "As if nothing had run");
  add_list(command, "--arch", cov.architectures, "Which image to take of a universal file");
  command.add_option("--compilation-dir", cov.compilation_dir, "The base of relative source paths")
      ->type_name("DIR");
  command.add_flag("--check-binary-ids", cov.checks_build_ids,
                   "Fail for a profile whose build id is that of none of the programs");
  add_list(command, "--ignore-filename-regex", cov.ignored_paths, "Leave out such sources")
      ->type_name("REGEX");
  add_list(command, "--path-equivalence", cov.equivalences, "Where the sources are now")
      ->type_name("FROM,TO");
  command.add_option("-j,--num-threads", cov.threads, "0 chooses by the machine")
      ->check(whole_number());
}

inline void add_cov_filters(CLI::App& command, CovCommand& cov) {
  add_list(command, "--name", cov.names, "For show: only functions with this in their name");
  add_list(command, "--name-regex", cov.name_patterns, "For show: only functions that match")
      ->type_name("REGEX");
  const auto add_threshold = [&](const char* name, std::optional<double>& percent,
                                 const std::string& which) {
    command.add_option(name, percent, "For show: only functions with " + which + " covered")
        ->type_name("PERCENT");
  };
  add_threshold("--region-coverage-lt", cov.thresholds.regions_below, "fewer regions");
  add_threshold("--region-coverage-gt", cov.thresholds.regions_above, "more regions");
  add_threshold("--line-coverage-lt", cov.thresholds.lines_below, "fewer lines");
  add_threshold("--line-coverage-gt", cov.thresholds.lines_above, "more lines");
}

/// With the flags that llvm-cov takes in each of its subcommands, whether they act there or not.
inline CLI::App* add_cov_subcommand(CLI::App& app, CovCommand& cov, const std::string& name,
                                    const std::string& help,
                                    const std::vector<std::string>& formats) {
  CLI::App* const command = app.add_subcommand(name, help);
  add_cov_inputs(*command, cov);
  add_cov_filters(*command, cov);
  command->add_option("--format", cov.format)->check(CLI::IsMember(formats));
  command->add_flag("--use-color", cov.colour, "By default, on a terminal");
  add_list(*command, "--Xdemangler", cov.demangler, "Demangle names. No program is started");
  command->add_flag("--show-region-summary", cov.columns.regions, "In tables; on by default");
  command->add_flag("--show-branch-summary", cov.columns.branches, "In tables; on by default");
  command->add_flag("--show-instantiation-summary", cov.columns.instantiations, "In tables");
  command->add_flag("--show-mcdc-summary", cov.columns.conditions, "In tables");
  command->add_flag("--summary-only", cov.exporting.summary_only, "For export: only the totals");
  return command;
}

inline CLI::App* add_cov_report(CLI::App& app, CovCommand& cov) {
  CLI::App* const command = add_cov_subcommand(app, cov, "report", "Sum up each file", {"text"});
  command->add_flag("--show-functions", cov.lists_functions, "Each function of the named sources");
  return command;
}

inline CLI::App* add_cov_export(CLI::App& app, CovCommand& cov) {
  CLI::App* const command = add_cov_subcommand(
      app, cov, "export", "Write JSON (the format \"text\") or lcov", {"text", "lcov"});
  command->add_flag("--skip-functions", cov.exporting.skip_functions, "Leave out functions");
  command->add_flag("--skip-expansions", cov.exporting.skip_expansions, "In JSON: macro uses");
  command->add_flag("--skip-branches", cov.exporting.skip_branches, "In lcov: branches");
  command->add_flag("--unify-instantiations", cov.exporting.unify_instantiations,
                    "In lcov, add up the branches of one place; on by default");
  return command;
}

inline CLI::App* add_cov_show(CLI::App& app, CovCommand& cov) {
  using coverage::llvm_cov::BranchView;
  CLI::App* const command =
      add_cov_subcommand(app, cov, "show", "List sources with their counts", {"text", "html"});
  command->add_flag_function(
      "--show-line-counts", [&cov](int64_t) { cov.asks_line_counts = true; },
      "Counts of lines, also with --show-regions");
  command->add_flag("--show-regions", cov.listing.regions, "Counts of regions");
  command->add_flag("--show-line-counts-or-regions", cov.asks_counts_or_regions, "Both");
  command->add_flag("--show-expansions", cov.listing.expansions, "What macros expand to");
  command->add_flag("--show-instantiations", cov.listing.instantiations, "On by default");
  const auto choose_branches = [&cov](const std::string& view) {
    cov.listing.branches = view == "count" ? BranchView::Counts : BranchView::Percentages;
  };
  command->add_option_function<std::string>("--show-branches", choose_branches)
      ->check(CLI::IsMember({"count", "percent"}));
  command->add_flag("--show-mcdc", cov.listing.decisions, "Decisions and their test vectors");
  command->add_flag("--binary-counters", cov.listing.binary_counts, "1 for any count above 0");
  command->add_option("-o,--output-dir", cov.folder, "Write an index, and a file for each source")
      ->type_name("DIR");
  command->add_option("--project-title", cov.title, "Heads each text file of the folder");
  command->add_flag("--show-created-time", cov.shows_time, "In those headings; on by default");
  return command;
}

}  // namespace proflens::cli
