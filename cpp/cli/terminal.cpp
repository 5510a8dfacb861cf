#include "cli/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

#include "base/text_lines.hpp"

namespace proflens::cli {
namespace {

std::optional<bool> chosen_colour;

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

void choose_colour(std::optional<bool> wanted) { chosen_colour = wanted; }

bool shows_colour(bool is_terminal) {
  if (chosen_colour) return *chosen_colour;
  if (!variable("NO_COLOR").empty()) return false;
  if (const auto forced = variable("CLICOLOR_FORCE"); !forced.empty() && forced != "0") return true;
  return is_terminal && variable("CLICOLOR") != "0" && variable("TERM") != "dumb";
}

bool is_watched() { return isatty(STDERR_FILENO) != 0 && variable("TERM") != "dumb"; }

std::optional<size_t> terminal_columns() {
  if (const auto given = text::parse_number(variable("COLUMNS")); given > 0U)
    return static_cast<size_t>(*given);
  if (isatty(STDOUT_FILENO) == 0) return std::nullopt;
  winsize size{};
#ifndef __EMSCRIPTEN__  // In Node, node-streams.js sets the variable.
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
#endif
  return size.ws_col > 0 ? std::optional<size_t>(size.ws_col) : std::nullopt;
}

}  // namespace proflens::cli
