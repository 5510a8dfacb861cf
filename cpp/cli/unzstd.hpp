#pragma once

#include "program/dwarf/sections.hpp"

namespace proflens::cli {

/// libzstd: linked natively, and as a wasm module of its own in Node. Null if this build has none.
program::dwarf::Unzstd host_unzstd();

}  // namespace proflens::cli
