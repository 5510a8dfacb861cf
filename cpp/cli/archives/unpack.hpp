#pragma once

#include <optional>
#include <string>
#include <vector>

namespace proflens::cli {

/// Whether a file such as "a.profraw.zst" stands for what is inside it.
enum class Compressed { Opened, Closed };

/// Unpacks an archive, and those inside it, into `unpacked_files()`, and gives the paths of their
/// files in order. A compressed file keeps its path. So does an archive that is not whole, and
/// reading that path says why. Nothing if the file is no archive that can be opened, or is named as
/// a profile: whoever is handed that will not unpack it, so it is a fault.
std::optional<std::vector<std::string>> unpack(const std::string& path,
                                               Compressed compressed = Compressed::Opened);

}  // namespace proflens::cli
