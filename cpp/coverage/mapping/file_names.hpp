#pragma once

#include <ankerl/unordered_dense.h>

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/bytes/zlib.hpp"
#include "coverage/mapping/records.hpp"
#include "coverage/model.hpp"

namespace proflens::coverage {

/// Numbers the source files of all units. A unit that many programs have is decoded once.
class FileNames {
 public:
  /// The directory takes the place of that in which each unit was compiled.
  explicit FileNames(std::optional<std::string> directory) : directory_(std::move(directory)) {}

  /// By the numbers that the unit's mappings use. It lasts as long as this object.
  Result<std::span<const FileIndex>> of(const Unit& unit);

  size_t size() const { return paths_.size(); }
  const std::string& path(FileIndex index) const { return paths_.values()[index]; }

 private:
  Result<Bytes> unpack(const Unit& unit, Bytes rest);

  std::optional<std::string> directory_;
  ankerl::unordered_dense::set<std::string> paths_;
  ankerl::unordered_dense::map<uint64_t, std::vector<FileIndex>> by_unit_;
  Inflater inflater_;
  Buffer plain_;
};

}  // namespace proflens::coverage
