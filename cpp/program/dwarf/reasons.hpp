#pragma once

#include <span>

#include "base/diagnostics/result.hpp"

namespace proflens {

/// Why a program's debug info cannot be read.
enum class DwarfReason { Damaged, Unsupported, NotInflated, SectionTooLarge, SplitFileMissing };

std::span<const ReasonEntry> catalogue_of(DwarfReason);

namespace program::dwarf {

/// The offset counts in the section once it is inflated.
Failure damaged(std::string_view section, uint64_t offset, std::string_view detail);
Failure unsupported(const std::string& what);

}  // namespace program::dwarf
}  // namespace proflens
