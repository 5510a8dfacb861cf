#pragma once

#include <ankerl/unordered_dense.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/bytes/cursor.hpp"
#include "base/bytes/threads.hpp"
#include "base/diagnostics/result.hpp"
#include "base/names/name_table.hpp"
#include "instr/formats/name_block.hpp"
#include "instr/formats/name_cache.hpp"
#include "instr/formats/name_unpacker.hpp"
#include "instr/model/section.hpp"

namespace proflens {

/// Reads sections of name blocks into a table, which may already hold other files' names.
class NameReader {
 public:
  explicit NameReader(NameTable& table, const Threads& threads = kOneThread)
      : table_(table), threads_(threads), unpackers_(threads.count()) {}

  /// Lets a block that comes again, from another program with the same object file, be looked up
  /// instead of inflated and hashed.
  void remember_blocks(bool remember) { remember_ = remember; }

  /// The same for whole sections, between readers that each have a table of their own.
  void use_cache(NameCache* cache) { cache_ = cache; }

  /// `expected` is about how many names there are, if that is known.
  Result<> read(Cursor cursor, Section section, size_t expected = 0);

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

  /// The places in `names()` of those that one block was the first to have.
  struct Block {
    uint32_t first = 0;
    uint32_t end = 0;
  };
  /// These take a name of the latest section.
  Block block_of(NameId id) const;
  bool is_in_block(NameId id, Block block) const {
    return position_[id] >= block.first && position_[id] < block.end;
  }

  NameTable& table() { return table_; }

 private:
  using KnownBlock = std::pair<std::string_view, std::vector<NameId>>;

  Result<> unpack(Cursor cursor, Section section);
  void adopt(const NameCache::Entry& known);
  const std::vector<NameId>* recall(const NameBlock& block) const;
  Result<> add_row(NameUnpacker& unpacker);
  void add_names(const HashedNames& names, size_t first, size_t end,
                 std::vector<NameId>* remembered);
  void list(NameId id);

  bool is_listed(NameId id) const {
    return id < position_.size() && position_[id] < names_.size() && names_[position_[id]] == id;
  }

  NameTable& table_;
  const Threads& threads_;
  /// One for each thread.
  std::vector<NameUnpacker> unpackers_;
  std::vector<NameId> names_;
  std::vector<uint32_t> block_starts_;
  /// Where each name stands in `names_`. Stale entries do not point back, so none is ever cleared.
  std::vector<uint32_t> position_;
  size_t next_ = 0;

  NameCache* cache_ = nullptr;
  bool remember_ = false;
  uint64_t remembered_bytes_ = 0;
  Arena block_bytes_;
  ankerl::unordered_dense::map<std::string_view, std::vector<NameId>> blocks_;
  /// They join the others when the section ends: until then, threads are looking those up.
  std::vector<KnownBlock> new_blocks_;
};

}  // namespace proflens
