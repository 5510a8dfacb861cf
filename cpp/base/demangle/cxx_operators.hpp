#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace proflens::demangling {

// What follows the two-letter code of an expression in the Itanium C++ ABI (5.1.6), a letter each:
// `e` an expression, `t` a type, `l` expressions up to an E, `a` template arguments up to an E,
// `n` a source name, `o` an operator's code. Nothing for a code that is not this regular.
constexpr std::optional<std::string_view> cxx_operands(std::string_view code) {
  struct Group {
    std::string_view operands;
    std::string_view codes;
  };
  constexpr auto kGroups = std::to_array<Group>({
      {"", "tr"},
      {"e", "ad aw az co da de dl ng nt nx ps sp sz sZ te tw"},
      {"ee", "aa an aN aS cm ds dt dv dV eo eO eq ge gt ix le ls lS lt mi mI ml mL ne oo or oR"},
      {"ee", "pl pL pm pt rm rM rs rS ss"},
      {"eee", "qu"},
      {"t", "at st ti"},
      {"te", "cc dc rc sc"},
      {"l", "cl il"},
      {"tl", "tl"},
      {"a", "sP"},
      {"ne", "di"},
      {"oe", "fl fr"},
      {"oee", "fL fR"},
  });
  for (const Group& group : kGroups) {
    for (size_t at = 0; at < group.codes.size(); at += 3) {
      if (group.codes.substr(at, 2) == code) return group.operands;
    }
  }
  return std::nullopt;
}

}  // namespace proflens::demangling
