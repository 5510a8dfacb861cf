#pragma once

#include <span>
#include <vector>

#include "instr/model/profile.hpp"

namespace proflens::coverage {

/// Finds the records of a merged profile, in which those of one name are adjacent.
class ProfileIndex {
 public:
  using Entry = proflens::Function;

  explicit ProfileIndex(const Profile& profile)
      : profile_(profile), by_name_(profile.names.size()) {
    for (const Entry& entry : profile.functions) {
      auto& entries = by_name_[entry.name];
      entries = {entries.empty() ? &entry : entries.data(), entries.size() + 1};
    }
  }

  const Profile& profile() const { return profile_; }

  std::span<const Entry> entries_named(uint64_t name_ref) const {
    const NameId id = profile_.names.find(name_ref);
    return id == kNoName ? std::span<const Entry>() : by_name_[id];
  }

  static const Entry* with_hash(std::span<const Entry> entries, uint64_t hash) {
    const auto found = std::ranges::find(entries, hash, &Entry::hash);
    return found == entries.end() ? nullptr : &*found;
  }

  const Entry* find(uint64_t name_ref, uint64_t hash) const {
    return with_hash(entries_named(name_ref), hash);
  }

 private:
  const Profile& profile_;
  std::vector<std::span<const Entry>> by_name_;
};

}  // namespace proflens::coverage
