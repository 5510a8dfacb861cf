#pragma once

#include "cli/options/common.hpp"

// The options of `check`, `show` and `order`.
namespace proflens::cli {

inline CLI::App* add_check(CLI::App& app, CheckCommand& check) {
  CLI::App* command =
      app.add_subcommand("check", "Say what each file is, and what is wrong with it");
  command
      ->add_option("inputs", check.inputs, "Files, directories, archives, or - for standard input")
      ->required()
      ->take_all();
  CLI::Option* const format = command->add_option("--format", check.format, "What to print (text)")
                                  ->check(CLI::IsMember({"text", "json", "markdown", "github"}));
  command->add_flag_callback(
             "--json", [&check] { check.format = "json"; }, "Report as JSON")
      ->excludes(format);
  command->add_flag("-v,--verbose", check.verbose, "List every file");
  add_severity_options(*command, check.severities);
  command->add_flag("--strict", check.strict, "Fail on warnings too");
  add_consumer_option(*command, check.consumer);
  const auto set_site = [&check](const std::string& site) {
    if (!site.starts_with("https://") && !site.starts_with("http://")) {
      throw UsageError(
          "--link takes the address of a proflens site, such as https://example.org/proflens/, not "
          "\"" +
          site + "\"");
    }
    check.site = site;
  };
  CLI::Option* const link =
      command
          ->add_option_function<std::string>(
              "--link", set_site, "End with a link that shows this report on a proflens site")
          ->type_name("SITE_URL");
  command
      ->add_flag("--link-names", check.link_has_names,
                 "Put the names of files and functions into it")
      ->needs(link);
  add_threads_option(*command, check.threads);
  return command;
}

inline void add_sample_views(CLI::App& command, ShowCommand& show) {
  command.option_defaults()->group("For sample profiles");
  accept_kind_flags(command, {"--sample"});
  command.add_flag("--hot-func-list", show.for_samples.hot_functions, "List the hot functions");
  command.add_flag("--show-prof-sym-list", show.for_samples.symbols, "List the program's symbols");
  command.add_flag("--show-sec-info-only", show.for_samples.only_sections,
                   "Print only the table of sections");
}

inline void add_heap_views(CLI::App& command, ShowCommand& show) {
  command.option_defaults()->group("For heap profiles");
  command.add_flag("--memory", show.memory, "Print an indexed file's MemProf data as YAML");
  command.add_flag("--allocation-sites", show.allocation_sites,
                   "List the allocation sites with their stacks");
  const auto set_order = [&show](const std::string& id) {
    show.site_order = json::from_id<heap::SiteOrder>(id);
  };
  command.add_option_function<std::string>("--sort", set_order, "List them by this")
      ->check(CLI::IsMember(std::vector<std::string>(std::begin(heap::kSiteOrderIds),
                                                     std::end(heap::kSiteOrderIds))));
  command
      .add_option("--names-from,--profiled-binary", show.name_lenders,
                  "Name their frames from this program or profile")
      ->allow_extra_args(false)
      ->take_all();
}

inline CLI::App* add_order(CLI::App& app, OrderCommand& order) {
  CLI::App* command =
      app.add_subcommand("order", "Order functions for a linker, from temporal traces");
  command->add_option("file", order.input, "A profile, or - for standard input")->required();
  command->add_option("-o,--output", order.output, "Write to this file");
  command
      ->add_option("--num-test-traces", order.test_traces,
                   "Hold the last traces back, and score the order with them")
      ->check(whole_number());
  return command;
}

inline CLI::App* add_show(CLI::App& app, ShowCommand& show) {
  CLI::App* command =
      app.add_subcommand("show", "Print a profile as llvm-profdata does, or as JSON");
  ShowOptions& options = show.options;
  command->add_option("file", show.input, "A profile, or - for standard input")->required();
  command->add_option("-o,--output", show.output, "Write to this file");
  CLI::Option* const json = command->add_flag(
      "--json", show.json, "Print the whole profile, and where its counts are, as JSON");
  command->add_flag("--csv", show.csv, "Print the table of functions as CSV")->excludes(json);
  const auto set_filter = [&options](const std::string& id) {
    options.only = *json::from_id<FunctionFilter>(id);
  };
  command
      ->add_option_function<std::string>("--only", set_filter,
                                         "With --json or --csv: only such functions")
      ->check(CLI::IsMember(
          std::vector<std::string>(std::begin(kFunctionFilterIds), std::end(kFunctionFilterIds))));
  add_consumer_option(*command, show.consumer);
  command->add_flag("--all-functions", options.all_functions, "List every function");
  command->add_option("--function", options.function,
                      "List the functions whose names contain this");
  command->add_flag("--demangle", options.demangle, "Print readable names");
  command->add_flag("--counts", options.counts, "With their counters");
  command->add_flag("--ic-targets", options.ic_targets, "With their indirect call targets");
  command->add_flag("--memop-sizes", options.memop_sizes, "With their memory operation sizes");
  command->add_flag("--show-vtables", options.show_vtables, "With their vtable targets");
  command->add_flag("--text", options.text, "List them in the text format");
  command->add_flag("--showcs", options.showcs, "Take context-sensitive functions, not plain ones");
  command->add_flag("--covered", options.covered, "Print only the names of functions that ran");
  command->add_option("--topn", options.topn, "Name this many functions with the largest counts")
      ->check(whole_number());
  command
      ->add_option("--value-cutoff", options.value_cutoff,
                   "Leave out functions with no count this large")
      ->check(whole_number());
  command->add_flag("--list-below-cutoff", options.list_below_cutoff,
                    "List those functions instead");
  command->add_flag("--detailed-summary", options.detailed_summary,
                    "Print how the counts are spread");
  command
      ->add_option("--detailed-summary-cutoffs", options.detailed_summary_cutoffs,
                   "At these millionths of the total")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->take_all()
      ->check(CLI::Range(0U, kCutoffScale - 1));
  command->add_flag("--binary-ids", options.binary_ids, "Print the binary ids");
  command->add_flag("--profile-version", options.profile_version, "Print the version");
  command->add_flag("--temporal-profile-traces", options.temporal_profile_traces,
                    "Print the temporal traces");
  add_correlation_options(*command, show.programs);
  const auto set_format = [&show](const std::string& format) { show.json |= format == "json"; };
  command->add_option_function<std::string>("--show-format", set_format, "json is --json")
      ->check(CLI::IsMember({"text", "json"}))
      ->excludes("--csv");
  accept_kind_flags(*command, {"--instr"});
  refuse_looking_programs_up(*command);
  add_sample_views(*command, show);
  add_heap_views(*command, show);
  return command;
}

}  // namespace proflens::cli
