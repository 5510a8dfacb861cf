#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <initializer_list>

#include "cli/response_files.hpp"
#include "cli/where_command.hpp"
#include "formats/text/lines.hpp"

namespace proflens::cli {
namespace {

/// CLI11 would take "-1" or an overflowing number without a word.
const CLI::Validator& whole_number() {
  static const CLI::Validator validator(
      [](const std::string& text) -> std::string {
        if (text::parse_number(text, text::Base::Any)) return "";
        return "\"" + text + "\" is not a whole number from 0 to 18446744073709551615";
      },
      "");
  return validator;
}

void add_reader_option(CLI::App& command, const Release*& reader) {
  const auto choose = [&reader](const std::string& name) {
    reader = find_release(name);
    if (reader != nullptr) return;
    throw UsageError("--llvm: there is no release \"" + name + "\": proflens knows LLVM " +
                     llvm_range(all_releases()));
  };
  command
      .add_option_function<std::string>("--llvm", choose,
                                        "The LLVM release that will read the file")
      ->type_name("N");
}

/// Flags of llvm-profdata for work that proflens does not do.
void refuse(CLI::App& command, std::initializer_list<std::string> flags, const std::string& why) {
  for (const std::string& flag : flags) {
    const auto complain = [flag, why](const CLI::results_t&) -> bool {
      throw UsageError(flag + " is not supported: " + why);
    };
    command.add_option(flag, complain)->expected(0, 1)->trigger_on_parse()->group("");
  }
}

void refuse_other_profiles(CLI::App& command) {
  command.add_flag("--instr", "Instrumentation profiles, the only kind that proflens reads");
  refuse(command, {"--sample", "--memory"}, "proflens reads instrumentation profiles only");
  refuse(command, {"--debug-info", "--binary-file", "--profiled-binary", "--correlate"},
         "proflens does not read programs, so use llvm-profdata for this step");
}

CLI::App* add_check(CLI::App& app, CheckCommand& check) {
  CLI::App* command =
      app.add_subcommand("check", "Say what each file is, and what is wrong with it");
  command->add_option("inputs", check.inputs, "Files, directories, or - for standard input")
      ->required()
      ->take_all();
  command->add_flag("--json", check.json, "Report as JSON");
  command->add_flag("--strict", check.strict, "Fail on warnings too");
  add_reader_option(*command, check.reader);
  return command;
}

CLI::App* add_show(CLI::App& app, ShowCommand& show) {
  CLI::App* command =
      app.add_subcommand("show", "Print a profile as llvm-profdata does, or as JSON");
  ShowOptions& options = show.options;
  command->add_option("file", show.input, "A profile, or - for standard input")->required();
  command->add_option("-o,--output", show.output, "Write to this file");
  command->add_flag("--json", show.json, "Print the whole profile as JSON");
  add_reader_option(*command, show.reader);
  command->add_flag("--all-functions", options.all_functions, "List every function");
  command->add_option("--function", options.function,
                      "List the functions whose names contain this");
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
  refuse_other_profiles(*command);
  return command;
}

CLI::App* add_merge(CLI::App& app, MergeCommand& merge) {
  CLI::App* command = app.add_subcommand("merge", "Merge or convert profiles of any versions");
  MergeOptions& options = merge.options;
  command
      ->add_option("inputs", merge.inputs, "Files, directories, or @FILE for arguments in a file")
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
  command->add_flag("--text,!--binary,!--extbinary", options.text,
                    "Write text, or an indexed profile");
  add_reader_option(*command, options.reader);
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
  command->add_flag("--sparse", options.sparse, "Leave out functions that never ran");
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
  command
      ->add_option("-j,--num-threads", merge.threads, "Threads; the output does not depend on it")
      ->check(whole_number());
  command->add_flag("--allow-mixed", options.allow_mixed,
                    "Add counters that mean different things");
  command->add_flag("--drop-memprof", options.drop_memprof,
                    "Merge inputs with MemProf data, without it");
  command->add_flag("--drop-uniformity", options.drop_uniformity,
                    "Merge inputs with GPU uniformity data, without it");
  refuse_other_profiles(*command);
  refuse(*command, {"--gcc", "--supplement-instr-with-sample"},
         "proflens reads instrumentation profiles only");
  refuse(*command, {"--remapping-file"}, "proflens does not rename functions");
  refuse(*command, {"--write-prev-version"}, "`--llvm 18` writes the same version");
  return command;
}

CLI::App* add_where(CLI::App& app, WhereCommand& where) {
  CLI::App* command = app.add_subcommand("where", "Say where a program writes its profile");
  paths::Question& question = where.question;
  command->add_option("--flag", where.flags, "The compiler's flag, or its whole command line")
      ->type_name("FLAGS")
      ->allow_extra_args(false)
      ->take_all();
  const auto add_optional = [&](const char* name, std::optional<std::string>& value,
                                const char* help) {
    // Left to itself, CLI11 would take an empty value for none.
    const auto set = [&value](const std::string& text) { value = text; };
    command->add_option_function<std::string>(name, set, help)->type_name("PATH");
  };
  add_optional("--gcda", question.gcda, "Instead of flags: a .gcda path that the program holds");
  add_optional("--set-filename", question.set_filename,
               "The argument of __llvm_profile_set_filename; empty for NULL");
  command->add_option("--env", where.variables, "A variable that is set when the program runs")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false)
      ->take_all();
  command->add_option("--cwd", question.cwd, "The program's working directory")->type_name("DIR");
  add_reader_option(*command, question.release);
  command->get_option("--llvm")->description("The LLVM release of the compiler (the newest)");
  command->add_flag("--relocating-runtime", question.relocating_runtime,
                    "The runtime is patched to apply GCOV_PREFIX to the compiled-in path");
  command->add_flag("--json", where.json, "Report as JSON");
  return command;
}

/// LLVM's tools take any option with one dash or two, and `=` after a short one.
void respell_llvm_options(const CLI::App& command, std::vector<std::string>& arguments) {
  bool is_value = false;
  for (auto next = arguments.begin(); next != arguments.end(); ++next) {
    std::string& argument = *next;
    if (std::exchange(is_value, false) || !argument.starts_with('-')) continue;
    if (argument == "--") return;
    const size_t start = argument.starts_with("--") ? 2 : 1;
    const size_t equals = std::min(argument.find('='), argument.size());
    const std::string name = argument.substr(start, equals - start);
    const CLI::Option* option = command.get_option_no_throw((name.size() == 1 ? "-" : "--") + name);
    if (option == nullptr) {
      // Or CLI11 would take -output-size-limit for -o with a value. A number may follow -j.
      const bool is_word = name.find_first_not_of("0123456789", 1) != std::string::npos;
      if (start == 1 && is_word) argument.insert(0, "-");
      continue;
    }
    is_value = equals + 1 >= argument.size() && option->get_items_expected_min() > 0;
    argument =
        "--" + (name.size() == 1 ? option->get_lnames().front() : name) + argument.substr(equals);
    // After `--option=`, CLI11 would take the next argument for the value.
    if (is_value && argument.ends_with('=')) {
      argument.pop_back();
      next = arguments.emplace(next + 1) - 1;
    }
  }
}

}  // namespace

ExitStatus run_command_line(std::vector<std::string> arguments) {
  CLI::App app("Reads LLVM instrumentation profiles of every release.", "proflens");
  app.set_version_flag("--version", "proflens " PROFLENS_VERSION);
  app.require_subcommand(0, 1);
  app.option_defaults()->take_last();
  CheckCommand check;
  ShowCommand show;
  MergeCommand merge;
  WhereCommand where;
  ExplainCommand explain;
  ExitStatus status = Fine;
  add_check(app, check)->callback([&] { status = check.run(); });
  add_show(app, show)->callback([&] { status = show.run(); });
  add_merge(app, merge)->callback([&] { status = merge.run(); });
  add_where(app, where)->callback([&] { status = where.run(); });
  app.add_subcommand("explain", "Explain a diagnostic code, or list them all")
      ->callback([&] { status = explain.run(); })
      ->add_option("code", explain.code, "Such as truncated");

  arguments = expand_response_files(arguments);
  if (arguments.empty()) {
    std::cerr << app.help();
    return WrongUsage;
  }
  if (const CLI::App* command = app.get_subcommand_no_throw(arguments.front())) {
    respell_llvm_options(*command, arguments);
  } else if (!arguments.front().starts_with('-')) {
    throw UsageError("there is no command \"" + arguments.front() +
                     "\": `proflens --help` lists them");
  }
  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::Success& request) {
    app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  return status;
}

}  // namespace proflens::cli
