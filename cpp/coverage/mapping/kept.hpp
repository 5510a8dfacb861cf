#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "coverage/mapping/profile_index.hpp"
#include "coverage/model.hpp"

// What a Join remembers of where its functions came from.
namespace proflens::coverage {

inline constexpr uint32_t kNotKept = UINT32_MAX;

/// Goes with the function that has the same index.
struct Kept {
  std::span<FileIndex> files;
  /// Its mapping after the file ids. Empty unless the Join compares programs.
  Bytes regions;
  /// Null if the profile has no counts for it.
  const ProfileIndex::Entry* entry = nullptr;
  uint64_t hash = 0;
  /// The one before it with the same name and first file.
  uint32_t namesake = kNotKept;
  bool is_placeholder = false;
  /// Its counts turned out to be unknown, or to be in another function.
  bool is_left_out = false;
};

/// A program, and which of the kept functions it has.
struct Holder {
  std::string name;
  std::string build_id;
  /// As in an Origin.
  uint64_t names_digest = 0;
  std::vector<bool> functions;

  bool has(uint32_t function) const { return function < functions.size() && functions[function]; }
  void add(uint32_t function) {
    if (function >= functions.size()) functions.resize(2 * size_t{function} + 1);
    functions[function] = true;
  }
};

/// Each kept function is some program's.
inline const Holder& first_with(std::span<const Holder> programs, uint32_t function) {
  return *std::ranges::find_if(programs, [&](const Holder& one) { return one.has(function); });
}

}  // namespace proflens::coverage
