#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/diagnostics/diagnostic.hpp"

namespace proflens::sample {

/// A profile, as far as it takes to say that it does not go with another.
struct KindOfFile {
  std::string_view kind;
  std::string_view file;
};

Diagnostic mixed_kinds(KindOfFile first, KindOfFile second);

/// An error if profiles with these traits can be neither added nor compared.
std::optional<Diagnostic> why_unlike(uint32_t traits, std::string_view file, uint32_t other_traits,
                                     std::string_view other_file);

}  // namespace proflens::sample
