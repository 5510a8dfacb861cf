// The commands and their options as plain data, and what is generated from that.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/bytes/sink.hpp"

namespace proflens::cli {

struct OptionOutline {
  /// With their dashes.
  std::vector<std::string> names;
  std::string help;
  /// What to call its value. Empty for a flag.
  std::string value;
  /// Empty if any value will do.
  std::vector<std::string> choices;
};

struct CommandOutline {
  std::string name;
  std::string help;
  /// Those that are no options, as in " base new".
  std::string arguments;
  std::vector<OptionOutline> options;
  /// For those arguments. Empty if they are files.
  std::vector<std::string> choices;
};

using Outline = std::vector<CommandOutline>;

/// `shell` is bash, zsh or fish.
void write_completions(const Outline& commands, std::string_view shell, Sink& out);
void write_man_page(const Outline& commands, std::string_view description, Sink& out);

}  // namespace proflens::cli
