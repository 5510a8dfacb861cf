#pragma once

#include <cstdint>
#include <optional>

#include "diagnostics/diagnostic.hpp"
#include "releases/releases.hpp"

namespace proflens {

/// Why `reader` cannot read this version, if it cannot. `offset` is that of the version word.
std::optional<Diagnostic> judge_version(Format format, uint32_t version, uint64_t offset,
                                        const Release& reader);

/// For a version whose layout proflens does not have.
Diagnostic unsupported_version(Format format, uint32_t version, uint64_t offset);

}  // namespace proflens
