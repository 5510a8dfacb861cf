// Which releases of LLVM can use a sample profile.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/releases.hpp"
#include "sample/formats/layout.hpp"

namespace proflens::sample {

struct Readers {
  /// Empty if there is none.
  std::span<const Release> releases;
  /// Why an older release cannot use the file, and why a newer one cannot. Each continues
  /// "because".
  std::string older_lack;
  std::string newer_lack;
};

/// For a file that could be read.
Readers readers_of(const Layout& layout, const Profile& profile);

}  // namespace proflens::sample
