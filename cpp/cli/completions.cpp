#include <fmt/ranges.h>

#include "cli/outline.hpp"

namespace proflens::cli {
namespace {

std::string words(const std::vector<std::string>& some) {
  return fmt::to_string(fmt::join(some, " "));
}

/// For a place inside single quotes. The `special` characters get a backslash.
std::string for_quotes(std::string_view text, std::string_view special = "") {
  std::string result;
  for (const char c : text)
    result += c == '\'' ? "'\\''" : (special.contains(c) ? "\\" : "") + std::string(1, c);
  return result;
}

void write_bash(const Outline& commands, Sink& out) {
  std::vector<std::string> names;
  out << "_proflens() {\n"
         "  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} choices=\n"
         "  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD-2]}\n"
         "  [[ $word == = ]] && word=\n"
         "  case ${COMP_WORDS[1]}:$before:$word in\n";
  for (const CommandOutline& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> options;
    for (const OptionOutline& option : command.options) {
      for (const std::string& name : option.names) {
        options.push_back(name);
        if (option.choices.empty()) continue;
        out << "    " << command.name << ":" << name << ":*) choices='" << words(option.choices)
            << "' ;;\n";
      }
    }
    out << "    " << command.name << ":*:-*) choices='" << words(options) << "' ;;\n";
    if (!command.choices.empty())
      out << "    " << command.name << ":*) choices='" << words(command.choices) << "' ;;\n";
  }
  out << "  esac\n  ((COMP_CWORD == 1)) && choices='" << words(names) << "'\n"
      << "  COMPREPLY=($(compgen -W \"$choices\" -- \"$word\"))\n"
         "}\ncomplete -o default -F _proflens proflens\n";
}

void write_zsh(const Outline& commands, Sink& out) {
  const auto action_for = [](const std::vector<std::string>& choices) {
    return choices.empty() ? "_files" : "(" + words(choices) + ")";
  };
  out << "#compdef proflens\n\nif ((CURRENT == 2)); then\n  local -a subcommands=(\n";
  for (const CommandOutline& command : commands)
    out << "    '" << command.name << ":" << for_quotes(command.help) << "'\n";
  out << "  )\n  _describe command subcommands\n  return\nfi\n"
         "shift words\n((CURRENT--))\ncase $words[1] in\n";
  for (const CommandOutline& command : commands) {
    out << "  " << command.name << ") _arguments \\\n";
    for (const auto& [names, help, value, choices] : command.options) {
      for (const std::string& name : names) {
        out << "    '*" << name << (name.size() > 2 && !value.empty() ? "=[" : "[")
            << for_quotes(help, "[]:") << "]";
        if (!value.empty()) out << ":" << value << ":" << action_for(choices);
        out << "' \\\n";
      }
    }
    out << "    '*:argument:" << action_for(command.choices) << "' ;;\n";
  }
  out << "esac\n";
}

void write_fish(const Outline& commands, Sink& out) {
  for (const CommandOutline& command : commands) {
    out << "complete -c proflens -f -n __fish_use_subcommand -a " << command.name << " -d '"
        << for_quotes(command.help) << "'\n";
    if (!command.choices.empty()) {
      out << "complete -c proflens -f -n '__fish_seen_subcommand_from " << command.name << "' -a '"
          << words(command.choices) << "'\n";
    }
    for (const auto& [names, help, value, choices] : command.options) {
      out << "complete -c proflens -n '__fish_seen_subcommand_from " << command.name << "'";
      for (const std::string& name : names)
        out << (name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1));
      if (!value.empty()) out << (choices.empty() ? " -r" : " -x -a '" + words(choices) + "'");
      out << " -d '" << for_quotes(help) << "'\n";
    }
  }
}

}  // namespace

void write_completions(const Outline& commands, std::string_view shell, Sink& out) {
  (shell == "bash" ? write_bash : shell == "zsh" ? write_zsh : write_fish)(commands, out);
}

}  // namespace proflens::cli
