#include "cli/examples.hpp"
#include "cli/outline.hpp"

namespace proflens::cli {
namespace {

/// Text, even at the start of a line. A plain dash would become a hyphen, which no shell takes.
std::string roff(std::string_view text) {
  std::string result = "\\&";
  for (const char c : text) result += c == '\\' ? "\\e" : c == '-' ? "\\-" : std::string(1, c);
  return result;
}

void write_option(const OptionOutline& option, Sink& out) {
  out << ".TP\n";
  for (std::string_view separator; const std::string& name : option.names)
    out << std::exchange(separator, ", ") << "\\fB" << roff(name) << "\\fR";
  constexpr size_t kMostListed = 8;
  if (!option.choices.empty() && option.choices.size() <= kMostListed) {
    for (std::string_view separator = " "; const std::string& choice : option.choices)
      out << std::exchange(separator, "|") << roff(choice);
  } else if (!option.value.empty()) {
    out << " \\fI" << option.value << "\\fR";
  }
  out << "\n" << roff(option.help) << "\n";
}

}  // namespace

void write_man_page(const Outline& commands, std::string_view description, Sink& out) {
  out << ".TH PROFLENS 1 \"\" \"proflens " PROFLENS_VERSION "\"\n.SH NAME\nproflens \\- "
      << roff(description) << "\n.SH SYNOPSIS\n";
  for (const CommandOutline& command : commands)
    out << "\\fBproflens " << command.name << "\\fR [OPTION...]" << command.arguments << "\n.br\n";
  out << ".SH COMMANDS\n";
  for (const CommandOutline& command : commands) {
    out << ".SS " << command.name << "\n" << roff(command.help) << ".\n";
    for (const OptionOutline& option : command.options) write_option(option, out);
  }
  out << ".SH EXIT STATUS\n" << kExitStatuses << "\n.SH EXAMPLES\n.nf\n";
  for (const auto& [command, example] : kExamples) out << roff(example) << "\n";
  out << ".fi\n";
}

}  // namespace proflens::cli
