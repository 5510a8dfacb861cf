#pragma once

#include <ankerl/unordered_dense.h>

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/names/name_table.hpp"

namespace proflens {

/// Sections of names that were unpacked for earlier files. Unpacking is most of the work of reading
/// a raw file, and all runs of a program have the same names. Threads may share it.
class NameCache {
 public:
  struct Entry {
    /// As the file has them.
    std::string bytes;
    /// Each name once, in the order of the section.
    NameTable names;
    /// For each block, the first name that no earlier one has.
    std::vector<uint32_t> block_starts;
  };

  /// Null if the section is not known.
  std::shared_ptr<const Entry> find(std::string_view bytes) const;
  /// If the cache is full, it forgets the others.
  void insert(std::shared_ptr<const Entry> entry);

 private:
  mutable std::mutex lock_;
  ankerl::unordered_dense::map<std::string_view, std::shared_ptr<const Entry>> entries_;
  uint64_t bytes_ = 0;
};

}  // namespace proflens
