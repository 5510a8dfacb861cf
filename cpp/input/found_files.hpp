#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/bytes/bytes.hpp"
#include "base/diagnostics/diagnostic.hpp"
#include "base/json/declaration.hpp"

// A file that the user names is always an input. These are the rules for one that is found in a
// folder, in an archive or among several dropped files.
namespace proflens {

/// How much of a found file's start is looked at.
inline constexpr uint64_t kLookedAtBytes = 64 << 10;

/// Whether the name alone makes the file an input, so that it need not be looked at.
bool has_profile_extension(std::string_view path);

/// Whether it is compiled code, or neither its name nor its start suggests a profile. A file that
/// cannot be read has no start. `may_be_profile` judges a start that is of no other kind.
bool is_set_aside(std::string_view path, Bytes start, bool (*may_be_profile)(Bytes));

struct SetAsideFile {
  std::string name;
  uint64_t size = 0;
  JSON_FIELDS(SetAsideFile, name, size)
};

/// The one note that counts them, if there are any. If there is no input beside them, an error.
std::optional<Diagnostic> describe_set_aside(std::span<const SetAsideFile> files, bool has_inputs);

}  // namespace proflens
