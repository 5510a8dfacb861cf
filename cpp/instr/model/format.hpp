#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/releases.hpp"

// The three forms of an instrumentation profile, and who writes and reads each version of them.
namespace proflens {

enum class Format : uint8_t { Raw, Indexed, Text };
inline constexpr std::string_view kFormatIds[] = {"raw", "indexed", "text"};

constexpr std::string_view name_of(Format format) {
  return kFormatIds[static_cast<size_t>(format)];
}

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
