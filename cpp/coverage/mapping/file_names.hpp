#pragma once

#include <ankerl/unordered_dense.h>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/bytes/zlib.hpp"
#include "coverage/mapping/records.hpp"
#include "coverage/model.hpp"

namespace proflens::coverage {

/// Gives a source's path without symbolic links, or nothing if the host has no such file.
using RealPath = std::function<std::optional<std::string>(const std::string& path)>;

/// Numbers the source files of all units. A unit that many programs have is decoded once.
class FileNames {
 public:
  /// The directory takes the place of that in which each unit was compiled.
  /// With `real_path`, the paths that lead to one file have one number.
  FileNames(std::optional<std::string> directory, RealPath real_path)
      : directory_(std::move(directory)), real_path_(std::move(real_path)) {}

  /// By the numbers that the unit's mappings use. It lasts as long as this object.
  Result<std::span<const FileIndex>> of(const Unit& unit);

  size_t size() const { return paths_.size(); }
  const std::string& path(FileIndex index) const { return paths_[index]; }

 private:
  Result<Bytes> unpack(const Unit& unit, Bytes rest);
  FileIndex index_of(const std::string& path);

  std::optional<std::string> directory_;
  RealPath real_path_;
  std::vector<std::string> paths_;
  ankerl::unordered_dense::map<std::string, FileIndex> by_path_;
  ankerl::unordered_dense::map<std::string, FileIndex> by_real_path_;
  ankerl::unordered_dense::map<uint64_t, std::vector<FileIndex>> by_unit_;
  Inflater inflater_;
  Buffer plain_;
};

}  // namespace proflens::coverage
