#pragma once

#include <string>
#include <string_view>

#include "base/bytes/sink.hpp"
#include "coverage/model.hpp"

namespace proflens::coverage::llvm_cov {

/// The numbers of their terminal codes.
enum class Colour : uint8_t {
  None = 0,
  Red = 31,
  Green = 32,
  Yellow = 33,
  Magenta = 35,
  Cyan = 36,
  OnRed = 41,
  OnCyan = 46,
};

/// How text for people is written.
struct Style {
  bool has_colour = false;
  /// For a terminal, which must not take a source's control characters as commands.
  bool escapes = false;
  bool demangles = false;

  /// Tabs and line breaks stay as they are.
  void write(std::string_view text, Sink& out, Colour colour = Colour::None) const;
  std::string name_of(const Function& function) const;
};

void write_repeated(std::string_view text, size_t times, Sink& out);

/// Three digits and a unit, cut and not rounded: 1.23k.
std::string short_count(uint64_t count);

/// With `.`, `..` and doubled slashes resolved, and with slashes for backslashes.
std::string tidy_path(std::string_view path);

}  // namespace proflens::coverage::llvm_cov
