#pragma once

#include "cli/options/common.hpp"
#include "cli/where_command.hpp"

// The options of `where`.
namespace proflens::cli {

inline CLI::App* add_where(CLI::App& app, WhereCommand& where) {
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
  add_optional("--gcda", question.gcda,
               "A .gcda path that the program holds; the flags then only name its compiler");
  add_optional("--set-filename", question.set_filename,
               "The argument of __llvm_profile_set_filename; empty for NULL");
  command->add_option("--env", where.variables, "A variable that is set when the program runs")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false)
      ->take_all();
  command->add_option("--cwd", question.cwd, "The program's working directory")->type_name("DIR");
  add_consumer_option(*command, question.release);
  command->get_option("--llvm")->description("The LLVM release of the compiler (the newest)");
  command->add_flag("--relocating-runtime", question.relocating_runtime,
                    "The runtime is patched to apply GCOV_PREFIX to the compiled-in path");
  command->add_flag("--json", where.json, "Report as JSON");
  return command;
}

}  // namespace proflens::cli
