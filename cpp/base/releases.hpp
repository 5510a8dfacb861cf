#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace proflens {

/// An LLVM release. Its tools read exactly its raw version, and indexed versions up to its own.
struct Release {
  std::string_view llvm;
  uint32_t raw;
  uint32_t indexed;
  /// The official Rust releases that are based on it, if any could write profiles.
  std::string_view first_rust;
  std::string_view last_rust;
};

/// Oldest first, so that pointers into it compare as the releases do.
std::span<const Release> all_releases();
const Release& newest_release();
/// Takes "22", "22.1.8" or "3.9".
const Release* find_release(std::string_view name);

/// From one release to another, or to the newest. Both are names that `find_release` knows.
std::span<const Release> releases_between(std::string_view first, std::string_view last = "");

/// "19 to 22", or nothing for no releases.
std::string llvm_range(std::span<const Release> releases);
std::string rust_range(std::span<const Release> releases);
/// The oldest Rust release that is based on one of these, if there is one.
std::string_view first_rust_of(std::span<const Release> releases);

/// "LLVM 22 (Rust 1.95 to 1.98)".
std::string release_label(const Release& release);

}  // namespace proflens
