#pragma once

#include <string_view>

#include "heap/report/explorer.hpp"
#include "input/byte_source.hpp"
#include "program/dwarf/sections.hpp"

namespace proflens {

/// Gives the frames of a heap profile the names that a program or another profile has for them.
/// Fails if the file cannot be read as either, or is a program that did not write this raw profile.
Result<> lend_names(std::string_view name, ByteSource& file, program::dwarf::Unzstd unzstd,
                    heap::Explorer& heap);

/// A warning if no frame has got a name.
std::optional<Diagnostic> why_unnamed(heap::Explorer& heap);

}  // namespace proflens
