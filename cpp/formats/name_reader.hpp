#pragma once

#include <ankerl/unordered_dense.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "bytes/buffer.hpp"
#include "bytes/cursor.hpp"
#include "bytes/zlib.hpp"
#include "diagnostics/result.hpp"
#include "formats/name_block.hpp"
#include "profile/name_table.hpp"

namespace proflens {

/// Reads sections of name blocks into a table, which may already hold other files' names.
class NameReader {
 public:
  explicit NameReader(NameTable& table) : table_(table) {}

  /// Lets a block that comes again, from another program with the same object file, be looked up
  /// instead of inflated and hashed.
  void remember_blocks(bool remember) { remember_ = remember; }

  Result<> read(Cursor cursor, Section section);

  /// The names of the latest section, each once. After a failure, those before the fault.
  std::span<const NameId> names() const { return names_; }

  /// Finds a name of the latest section. Records mostly come in the order of their names.
  NameId find(uint64_t ref) {
    if (next_ < names_.size() && table_.ref(names_[next_]) == ref) return names_[next_++];
    const NameId id = table_.find(ref);
    if (id == kNoName || !is_listed(id)) return kNoName;
    next_ = position_[id] + 1;
    return id;
  }

  NameTable& table() { return table_; }

 private:
  struct Block;

  static Result<Block> next_block(Cursor& cursor, Section section, uint64_t number);
  Result<> read_block(const Block& block, Section section);
  Result<> add_names(std::string_view joined, const Block& block, Section section,
                     std::vector<NameId>* remembered);
  void list(NameId id);

  bool is_listed(NameId id) const {
    return id < position_.size() && position_[id] < names_.size() && names_[position_[id]] == id;
  }

  NameTable& table_;
  Inflater inflater_;
  Buffer inflated_;
  std::vector<NameId> names_;
  /// Where each name stands in `names_`. Stale entries do not point back, so none is ever cleared.
  std::vector<uint32_t> position_;
  size_t next_ = 0;

  bool remember_ = false;
  uint64_t remembered_bytes_ = 0;
  Arena block_bytes_;
  ankerl::unordered_dense::map<std::string_view, std::vector<NameId>> blocks_;
};

}  // namespace proflens
