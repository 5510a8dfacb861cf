#pragma once

#include <cstddef>

// A symbol that passes one of these limits is shown as it is.
namespace proflens {

// Bytes of a symbol, and of its readable form without the suffix.
inline constexpr size_t kMaxSymbolSize = size_t{64} * 1024;
inline constexpr size_t kMaxDemangledSize = size_t{64} * 1024;

// Names, types and expressions inside one another, substitutions included. A level of templates
// takes about three.
inline constexpr size_t kMaxCxxDepth = 512;

// Nodes printed, again for each substitution: they can multiply without printing anything.
inline constexpr size_t kMaxCxxSteps = 500'000;

// Paths, types and constants inside one another, backreferences included.
inline constexpr size_t kMaxRustDepth = 500;

// Bytes of grammar read, again for each backreference: they can multiply without printing anything.
inline constexpr size_t kMaxRustSteps = size_t{256} * 1024;

// Bytes of one Punycode identifier, whose decoding takes quadratic time.
inline constexpr size_t kMaxPunycodeSize = 1024;

}  // namespace proflens
