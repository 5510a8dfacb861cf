#pragma once

#include <CLI/CLI.hpp>
#include <initializer_list>

#include "base/text_lines.hpp"
#include "cli/commands.hpp"
#include "cli/suggestion.hpp"

// CLI11 is slow to compile, so the options are headers, which only arguments.cpp includes.
namespace proflens::cli {

/// CLI11 would take "-1" or an overflowing number without a word.
inline const CLI::Validator& whole_number() {
  static const CLI::Validator validator(
      [](const std::string& text) -> std::string {
        if (text::parse_number(text, text::Base::Any)) return "";
        return "\"" + text + "\" is not a whole number from 0 to 18446744073709551615";
      },
      "");
  return validator;
}

inline void add_consumer_option(CLI::App& command, const Release*& consumer) {
  const auto choose = [&consumer](const std::string& name) {
    consumer = find_release(name);
    if (consumer != nullptr) return;
    throw UsageError("--llvm: there is no release \"" + name + "\": proflens knows LLVM " +
                     llvm_range(all_releases()));
  };
  command
      .add_option_function<std::string>("--llvm", choose,
                                        "The LLVM release that will read the file")
      ->type_name("N");
}

inline void add_severity_options(CLI::App& command, Severities& severities) {
  const auto add = [&](const std::string& name, std::set<Code>& codes, const std::string& help) {
    const auto take = [&codes](const std::vector<std::string>& ids) {
      for (const std::string& id : ids) codes.insert(code_named(id).code);
    };
    command.add_option_function<std::vector<std::string>>(name, take, help)
        ->type_name("CODE")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->take_all();
  };
  add("--allow", severities.allowed, "Take the warnings with this code for notes");
  add("--deny", severities.denied, "Fail on any finding with this code");
}

/// Flags of llvm-profdata for work that proflens does not do.
inline void refuse(CLI::App& command, std::initializer_list<std::string> flags,
                   const std::string& why) {
  for (const std::string& flag : flags) {
    const auto complain = [flag, why](const CLI::results_t&) -> bool {
      throw UsageError(std::string(flag).append(" is not supported: ").append(why));
    };
    command.add_option(flag, complain)->expected(0, 1)->trigger_on_parse()->group("");
  }
}

/// A file's content tells its kind.
inline void accept_kind_flags(CLI::App& command, std::initializer_list<std::string> flags) {
  for (const std::string& flag : flags) command.add_flag(flag, "Accepted, but never needed");
}

inline void refuse_looking_programs_up(CLI::App& command) {
  refuse(command, {"--correlate"},
         "proflens looks no program up, so name it with --binary-file or --debug-info");
}

/// The run and the program tell which kind of correlation it is, so the two flags do the same.
inline void add_correlation_options(CLI::App& command, std::vector<std::string>& programs) {
  command
      .add_option("--binary-file,--debug-info", programs,
                  "The program, debug file or dSYM of runs that have only counters")
      ->type_name("PROGRAM")
      ->allow_extra_args(false)
      ->take_all();
}

inline void add_threads_option(CLI::App& command, uint32_t& threads) {
  command.add_option("-j,--num-threads", threads, "Threads; the output does not depend on it")
      ->check(whole_number());
}

}  // namespace proflens::cli
