#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace proflens {

/// LLVM's NameRef: the first 8 bytes of the name's MD5, read little-endian.
uint64_t name_ref_of(std::string_view name);

/// The same for many names, several times as fast: it hashes them side by side.
/// It is faster still if all lie in one block of memory, and it may read on up to `readable_end`.
void name_refs_of(std::span<const std::string_view> names, std::span<uint64_t> refs,
                  const char* readable_end = nullptr);

}  // namespace proflens
