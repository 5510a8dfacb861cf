#include "cli/arguments.hpp"

#include <algorithm>
#include <sstream>

#include "cli/options/comparing.hpp"
#include "cli/options/coverage.hpp"
#include "cli/options/help.hpp"
#include "cli/options/inspecting.hpp"
#include "cli/options/llvm_cov.hpp"
#include "cli/options/merging.hpp"
#include "cli/options/view.hpp"
#include "cli/options/where.hpp"
#include "cli/output.hpp"
#include "cli/response_files.hpp"

namespace proflens::cli {
namespace {

/// LLVM's tools take any option with one dash or two, and `=` after a short one. Returns the
/// first option that the command does not have, if any.
std::string respell_llvm_options(const CLI::App& command, std::vector<std::string>& arguments) {
  std::string unknown;
  bool is_value = false;
  for (auto next = arguments.begin(); next != arguments.end(); ++next) {
    std::string& argument = *next;
    if (std::exchange(is_value, false) || !argument.starts_with('-')) continue;
    if (argument == "--") break;
    const size_t start = argument.starts_with("--") ? 2 : 1;
    const size_t equals = std::min(argument.find('='), argument.size());
    const std::string name = argument.substr(start, equals - start);
    const CLI::Option* option = command.get_option_no_throw((name.size() == 1 ? "-" : "--") + name);
    if (option == nullptr) {
      // Or CLI11 would take -output-size-limit for -o with a value. A number may follow -j.
      const bool is_word = name.find_first_not_of("0123456789", 1) != std::string::npos;
      if (start == 1 && is_word) argument.insert(0, "-");
      if (is_word && unknown.empty()) unknown = "--" + name;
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
  return unknown;
}

std::string suggest_option(const CLI::App& command, const std::string& typed) {
  std::vector<std::string> names;
  for (const CLI::Option* const option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
  }
  return suggestion_for(typed, names);
}

UsageError no_such_command(const CLI::App& app, const std::string& typed) {
  std::vector<std::string> names{"help"};
  for (const CLI::App* const command : app.get_subcommands({}))
    names.push_back(command->get_name());
  const std::string suggestion = suggestion_for(typed, names);
  return UsageError{
      "there is no command \"" + typed + "\"" +
      (suggestion.empty() ? ": `" + app.get_name() + " --help` lists them" : suggestion)};
}

/// False if there is nothing to run.
bool parse_and_run(CLI::App& app, std::vector<std::string> arguments) {
  for (CLI::App* const command : app.get_subcommands({}))
    command->set_version_flag("--version", app.version());

  arguments = expand_response_files(arguments);
  if (arguments.empty()) {
    std::cerr << app.help();
    return false;
  }
  // As with cargo and git, this may come before the command.
  if (const size_t words = arguments.front() == "--color" ? 2 : 1;
      arguments.front().starts_with("--color") && arguments.size() > words) {
    const auto command = arguments.begin() + static_cast<ptrdiff_t>(words);
    std::rotate(arguments.begin(), command, command + 1);
  }
  if (arguments.front() == "help") {
    std::erase(arguments, "help");
    arguments.emplace_back("--help");
  }
  const CLI::App* const command =
      arguments.front().starts_with('-') ? &app : app.get_subcommand_no_throw(arguments.front());
  if (command == nullptr) throw no_such_command(app, arguments.front());
  const std::string unknown = respell_llvm_options(*command, arguments);
  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::Success& request) {
    std::ostringstream answer;
    app.exit(request, answer);
    Output out("-");
    out.sink() << answer.str();
    out.commit();
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what() + suggest_option(*command, unknown));
  }
  return true;
}

}  // namespace

ExitStatus run_command_line(std::vector<std::string> arguments) {
  CLI::App app("Source coverage and profiles from every release of clang and rustc.", "proflens");
  app.set_version_flag("-V,--version", "proflens " PROFLENS_VERSION);
  app.require_subcommand(0, 1);
  app.option_defaults()->take_last();
  CheckCommand check;
  ShowCommand show;
  MergeCommand merge;
  CoverageCommand coverage;
  ViewCommand view;
  OverlapCommand overlap;
  DiffCommand diff;
  OrderCommand order;
  WhereCommand where;
  ExplainCommand explain;
  ExitStatus status = Fine;
  add_check(app, check)->callback([&] { status = check.run(); });
  add_show(app, show)->callback([&] { status = show.run(); });
  add_merge(app, merge)->callback([&] { status = merge.run(); });
  add_coverage(app, coverage)->callback([&] { status = coverage.run(); });
  add_view(app, view)->callback([&] { status = view.run(); });
  add_diff(app, diff)->callback([&] { status = diff.run(); });
  add_overlap(app, overlap)->callback([&] { status = overlap.run(); });
  add_order(app, order)->callback([&] { status = order.run(); });
  add_where(app, where)->callback([&] { status = where.run(); });
  app.add_subcommand("explain", "Explain a diagnostic code, or list them all")
      ->callback([&] { status = explain.run(); })
      ->add_option("code", explain.code, "Such as truncated")
      ->type_name("CODE");
  add_descriptions(app);
  add_what_all_have(app);

  return parse_and_run(app, std::move(arguments)) ? status : WrongUsage;
}

ExitStatus run_cov_command_line(std::vector<std::string> arguments) {
  CLI::App app("Stands in for llvm-cov 22, on the programs and profiles of every release.",
               "proflens-cov");
  app.set_version_flag("--version", "proflens-cov " PROFLENS_VERSION ", for LLVM version 22.1.0");
  CovCommand cov;
  ExitStatus status = Fine;
  app.require_subcommand(0, 1);
  app.option_defaults()->take_last();
  add_cov_report(app, cov)->callback([&] { status = cov.report(); });
  add_cov_export(app, cov)->callback([&] { status = cov.export_data(); });
  add_cov_show(app, cov)->callback([&] { status = cov.show(); });
  return parse_and_run(app, std::move(arguments)) ? status : WrongUsage;
}

}  // namespace proflens::cli
