#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/releases.hpp"
#include "input/format.hpp"

// Who writes and reads each version of the raw and the indexed format.
namespace proflens {

inline uint32_t version_of(const Release& release, Format format) {
  return format == Format::Raw ? release.raw : release.indexed;
}

std::span<const Release> releases_writing(Format format, uint32_t version);

struct ToolchainReleases {
  std::string_view toolchain;
  std::string releases;
};

/// LLVM first, then Rust, Xcode and the NDK where they are known.
std::vector<ToolchainReleases> toolchains_writing(Format format, uint32_t version);
std::vector<ToolchainReleases> toolchains_reading(Format format, uint32_t version);

}  // namespace proflens
