#pragma once

#include <cstddef>
#include <cstdint>

// A symbol that passes one of these limits is shown as it is.
namespace proflens {

// Bytes of a symbol, and of its readable form without the suffix.
inline constexpr size_t kMaxSymbolSize = size_t{64} * 1024;
inline constexpr size_t kMaxDemangledSize = size_t{64} * 1024;

// Bounds the recursion of __cxa_demangle, which can go a level down for each byte. libstdc++
// refuses longer names by itself, so a higher limit would only make native and wasm builds differ.
inline constexpr size_t kMaxCxxSymbolSize = 1024;

// Bytes of a C++ symbol with its references written out, by an estimate that errs high.
inline constexpr uint64_t kMaxCxxExpandedSize = uint64_t{1024} * 1024;

// Paths, types and constants inside one another, backreferences included.
inline constexpr size_t kMaxRustDepth = 500;

// Bytes of grammar read, again for each backreference: they can multiply without printing anything.
inline constexpr size_t kMaxRustSteps = size_t{256} * 1024;

// Bytes of one Punycode identifier, whose decoding takes quadratic time.
inline constexpr size_t kMaxPunycodeSize = 1024;

}  // namespace proflens
