#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace proflens {

enum class Format : uint8_t { Raw, Indexed, Text };

std::string_view name_of(Format format);

/// An LLVM release. Its tools read exactly its raw version, and indexed versions up to its own.
struct Release {
  std::string_view llvm;
  uint32_t raw;
  uint32_t indexed;
  /// The official Rust releases that are based on it, if any could write profiles.
  std::string_view first_rust;
  std::string_view last_rust;

  uint32_t version_of(Format format) const { return format == Format::Raw ? raw : indexed; }
};

/// Oldest first, so that pointers into it compare as the releases do.
std::span<const Release> all_releases();
const Release& newest_release();
/// Takes "22", "22.1.8" or "3.9".
const Release* find_release(std::string_view name);
std::span<const Release> releases_writing(Format format, uint32_t version);

/// "19 to 22", or nothing for no releases.
std::string llvm_range(std::span<const Release> releases);
std::string rust_range(std::span<const Release> releases);

struct ToolchainReleases {
  std::string_view toolchain;
  std::string releases;
};

/// LLVM first, then Rust, Xcode and the NDK where they are known.
std::vector<ToolchainReleases> toolchains_writing(Format format, uint32_t version);
std::vector<ToolchainReleases> toolchains_reading(Format format, uint32_t version);

}  // namespace proflens
