// What every command has, and the commands that describe the others.
#pragma once

#include "cli/examples.hpp"
#include "cli/options/common.hpp"
#include "cli/outline.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"

namespace proflens::cli {

inline std::vector<std::string> choices_of(const CLI::Option& option) {
  // CLI11 has them only in this form: "TEXT:{a,b}".
  const std::string type = option.get_type_name();
  if (const size_t start = type.find('{'); start != type.npos)
    return CLI::detail::split(type.substr(start + 1, type.rfind('}') - start - 1), ',');
  std::vector<std::string> codes;
  if (type != "CODE") return codes;
  for (const CodeEntry& code : all_codes()) codes.emplace_back(code.id);
  return codes;
}

inline OptionOutline outline_of(const CLI::Option& option) {
  OptionOutline outline{.help = option.get_description()};
  for (const std::string& name : option.get_snames()) outline.names.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) outline.names.push_back("--" + name);
  if (option.get_items_expected_min() == 0) return outline;
  const std::string type = option.get_type_name();
  outline.value = type.substr(0, type.find(':'));
  outline.choices = choices_of(option);
  return outline;
}

inline Outline outline_of(const CLI::App& app) {
  Outline commands;
  for (const CLI::App* const command : app.get_subcommands({})) {
    CommandOutline& outline =
        commands.emplace_back(CommandOutline{command->get_name(), command->get_description()});
    for (const CLI::Option* const option : command->get_options()) {
      if (option->get_positional()) {
        outline.arguments += " " + option->get_name();
        outline.choices = choices_of(*option);
      } else if (!option->get_group().empty()) {
        outline.options.push_back(outline_of(*option));
      }
    }
  }
  CommandOutline help{"help", "Print a command's options and examples", " command"};
  for (const CommandOutline& command : commands) help.choices.push_back(command.name);
  commands.push_back(std::move(help));
  return commands;
}

inline void add_descriptions(CLI::App& app) {
  const auto print = [](const auto& write) {
    Output out("-");
    write(out.sink());
    out.commit();
  };
  CLI::App* const completions = app.add_subcommand("completions", "Print completions for a shell");
  CLI::Option* const shell = completions->add_option("shell", "bash, zsh or fish")
                                 ->required()
                                 ->check(CLI::IsMember({"bash", "zsh", "fish"}));
  completions->callback([&app, shell, print] {
    print([&](Sink& out) { write_completions(outline_of(app), shell->as<std::string>(), out); });
  });
  app.add_subcommand("man", "Print the man page")->callback([&app, print] {
    print([&](Sink& out) { write_man_page(outline_of(app), app.get_description(), out); });
  });
}

/// After all commands have been added.
inline void add_what_all_have(CLI::App& app) {
  const std::string statuses = "Exit status:\n" + std::string(kExitStatuses);
  app.get_formatter()->enable_footer_formatting(false);
  app.footer("`proflens help COMMAND` has its options and examples.\n\n" + statuses);
  for (CLI::App* const command : app.get_subcommands({})) {
    std::string footer = "Examples:\n";
    for (const auto& [name, example] : kExamples) {
      if (name == command->get_name()) footer.append("  ").append(example).append("\n");
    }
    command->footer(footer.append("\n").append(statuses));
    const auto choose = [](const std::string& when) {
      choose_colour(when == "auto" ? std::nullopt : std::optional(when == "always"));
    };
    command->add_option_function<std::string>("--color", choose, "When to colour diagnostics")
        ->check(CLI::IsMember({"auto", "always", "never"}))
        ->group("OPTIONS");
  }
}

}  // namespace proflens::cli
