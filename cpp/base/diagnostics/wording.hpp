#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"

namespace proflens {

std::string message_of(const Diagnostic& diagnostic);
std::vector<std::string> advice_of(const Diagnostic& diagnostic);
/// Whether it has each fact that its message and its advice cannot do without.
bool has_every_fact(const Diagnostic& diagnostic);
/// A template of the catalogue with an ellipsis for each fact.
std::string outline_of(std::string_view pattern);

std::vector<std::string_view> split_lines(std::string_view text);
/// "0x" and 16 digits.
std::string hex_word(uint64_t value);
/// "1 byte", "2 bytes".
std::string counted(uint64_t number, std::string_view noun);
/// "a", "a and b", "a, b and c".
std::string listed(std::span<const std::string> items);

/// "a.profraw, counters section, offset 512", or "a.proftext:7".
std::string place_of(const Diagnostic& diagnostic, std::string_view file_name);

}  // namespace proflens
