#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/names/name_table.hpp"
#include "heap/model/profile.hpp"

namespace proflens::heap {

/// A function of a program.
struct Symbol {
  std::string_view name;
  uint64_t address = 0;
  uint64_t size = 0;
};

/// The names of a profile's frames. No heap profile holds any, so they come from other files. The
/// profile must outlive it.
class FrameNames {
 public:
  explicit FrameNames(const Profile& profile);

  /// For an indexed profile. It is taken if some frame has its hash.
  void offer(std::string_view name);
  /// For a raw profile: the module that is this program, if any is. Before version 3 nothing
  /// identifies one, so it is the one that lies where the program's `code` does.
  std::optional<uint32_t> module_of(std::string_view build_id, uint64_t code,
                                    uint64_t code_size) const;
  void offer(uint32_t module, std::vector<Symbol> symbols);

  /// Empty if none is known.
  std::string_view of(FrameId frame) const {
    return ids_[frame] == kNoName ? std::string_view() : names_.text(ids_[frame]);
  }
  /// Whether more names could add nothing.
  bool is_complete() const { return missing_ == 0; }

 private:
  const Profile& profile_;
  NameTable names_;
  /// For each frame.
  std::vector<NameId> ids_;
  size_t missing_ = 0;
};

}  // namespace proflens::heap
