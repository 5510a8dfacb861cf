#pragma once

#include <ankerl/unordered_dense.h>

#include <span>
#include <vector>

#include "coverage/model.hpp"
#include "coverage/report/markers.hpp"

namespace proflens::coverage::report {

/// The body of a function, or one use of a macro or `#include` in it, however deeply nested.
struct Use {
  FileIndex file = 0;
  bool is_body = false;
  /// By a marker on the way from the body to it.
  bool is_excluded = false;
  bool has_branches_excluded = false;
  /// Of the outermost use, which is in the body.
  Position start;
  Position end;
};

/// Each instantiation of a function numbers its file ids in its own way. This gives those that
/// stand for the same use the same number.
class MacroUses {
 public:
  /// `exclusions` has an entry for each file.
  explicit MacroUses(std::span<const Exclusions> exclusions) : exclusions_(exclusions) {}

  /// The instantiations that follow are of another function. `is_alone` if there is only one.
  void start_function(FileIndex file, bool is_alone);
  /// The use of each file id. It lasts until the next call.
  std::span<const uint32_t> number(const Function& instantiation);

  const Use& operator[](uint32_t use) const { return uses_[use]; }
  bool excludes(uint32_t use, uint32_t line) const;
  bool excludes_branches(uint32_t use, uint32_t line) const;

 private:
  struct Key {
    uint32_t parent;
    Position start;
    FileIndex file;
    /// Among the uses of one instantiation that are alike in the rest.
    uint32_t ordinal;
    bool operator==(const Key&) const = default;
  };
  struct Hash {
    uint64_t operator()(const Key& key) const;
  };
  struct Known {
    uint32_t use = 0;
    /// The last instantiation that had it, and how many like it that has had so far.
    uint32_t instantiation = 0;
    uint32_t seen = 0;
  };

  uint32_t use_in(uint32_t parent, Position start, Position end, FileIndex file);

  std::span<const Exclusions> exclusions_;
  std::vector<Use> uses_;
  ankerl::unordered_dense::map<Key, Known, Hash> known_;
  uint32_t body_ = 0;
  uint32_t instantiation_ = 0;
  bool is_alone_ = false;
  std::vector<uint32_t> by_file_id_;
  std::vector<FileId> waiting_;
};

}  // namespace proflens::coverage::report
