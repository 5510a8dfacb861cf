#pragma once

#include "cli/options/common.hpp"
#include "cli/options/samples.hpp"

// The options of `merge`.
namespace proflens::cli {

inline CLI::App* add_merge(CLI::App& app, MergeCommand& merge) {
  CLI::App* command = app.add_subcommand("merge", "Merge or convert profiles of any versions");
  MergeOptions& options = merge.plan.options;
  command
      ->add_option("inputs", merge.inputs,
                   "Files, directories, archives, or @FILE for arguments in a file")
      ->take_all();
  command
      ->add_option("--weighted-input", merge.weighted_inputs,
                   "An input whose counts are multiplied")
      ->type_name("WEIGHT,FILE")
      ->allow_extra_args(false)
      ->take_all();
  command
      ->add_option("-f,--input-files", merge.input_lists,
                   "A list with FILE or WEIGHT,FILE on each line")
      ->allow_extra_args(false)
      ->take_all();
  command->add_option("-o,--output", merge.output, "The file to write, or - for standard output");
  const auto add_encoding = [&](sample::Encoding encoding, const std::string& help) {
    const auto choose = [&merge, encoding](int64_t is_set) {
      if (is_set <= 0) return;
      merge.plan.options.text = encoding == sample::Encoding::Text;
      merge.plan.for_samples.encoding = encoding;
    };
    // So that the last one stands.
    command->add_flag_function("--" + std::string(json::id_of(encoding)), choose, help)
        ->trigger_on_parse();
  };
  add_encoding(sample::Encoding::Text, "Write text");
  add_encoding(sample::Encoding::Binary, "Write an indexed profile, or samples as binary");
  add_encoding(sample::Encoding::ExtBinary, "Write an indexed profile, or samples as extbinary");
  add_consumer_option(*command, options.consumer);
  command->add_option("--report", merge.report,
                      "Write an account of the merge to this file, as JSON");
  const auto set_mode = [&options](const std::string& mode) {
    options.failure_mode = mode == "any"   ? FailureMode::Any
                           : mode == "all" ? FailureMode::All
                                           : FailureMode::Warn;
  };
  command
      ->add_option_function<std::string>(
          "--failure-mode", set_mode,
          "Fail if any input is bad (the default), if all are, or never")
      ->check(CLI::IsMember({"any", "all", "warn"}));
  const auto set_salvage = [&options, command](int64_t is_set) {
    options.salvage = is_set > 0;
    if (options.salvage && command->count("--failure-mode") == 0)
      options.failure_mode = FailureMode::All;
  };
  CLI::Option* const salvage = command->add_flag_function(
      "--salvage", set_salvage,
      "Merge the whole functions of damaged inputs, and skip hopeless ones");
  command
      ->add_option("--names-from", merge.name_lenders,
                   "Take names that salvage lacks from this profile, but no counts")
      ->needs(salvage)
      ->allow_extra_args(false)
      ->take_all();
  command->add_flag("--sparse", options.sparse, "Leave out functions whose counts are all zero");
  command->add_option("--function", options.function,
                      "Keep only names that match this regular expression");
  command->add_option("--no-function", options.no_function, "Leave out names that match this one");
  command->add_flag("--keep-vtable-symbols", options.keep_vtable_symbols,
                    "Write the names of vtables");
  command
      ->add_option("--temporal-profile-trace-reservoir-size", options.trace_reservoir_size,
                   "The most temporal traces to keep (100)")
      ->check(whole_number());
  command
      ->add_option("--temporal-profile-max-trace-length", options.max_trace_length,
                   "The most functions in one (10000)")
      ->check(whole_number());
  add_threads_option(*command, merge.threads);
  command->add_flag("--allow-mixed", options.allow_mixed,
                    "Add counters that mean different things");
  command->add_flag("--drop-memprof", options.drop_memprof, "Leave the inputs' MemProf data out");
  command->add_flag("--drop-uniformity", options.drop_uniformity,
                    "Merge inputs with GPU uniformity data, without it");
  add_severity_options(*command, merge.severities);
  command->add_flag("--dump-input-file-list", merge.only_lists_inputs,
                    "Only print the inputs and their weights");
  // An indexed profile stores the names of its functions uncompressed anyway.
  command->add_flag("--enable-name-compression")->group("");
  add_correlation_options(*command, merge.programs);
  accept_kind_flags(*command, {"--instr"});
  refuse_looking_programs_up(*command);
  refuse(*command, {"--profiled-binary", "--memory"},
         "proflens does not turn raw MemProf profiles into indexed ones: let llvm-profdata index "
         "each, and merge the results");
  refuse(*command, {"--memprof-version", "--memprof-full-schema"},
         "the MemProf version and schema follow the inputs and `--llvm`");
  refuse(*command, {"--remapping-file"}, "proflens does not rename functions");
  refuse(*command, {"--write-prev-version"}, "`--llvm 18` writes the same version");
  add_sample_options(*command, merge);
  return command;
}

}  // namespace proflens::cli
