#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/bytes/buffer.hpp"
#include "base/bytes/zlib.hpp"
#include "instr/formats/name_block.hpp"

namespace proflens {

struct HashedNames {
  std::vector<std::string_view> texts;
  std::vector<uint64_t> refs;

  void clear() {
    texts.clear();
    refs.clear();
  }
};

/// Parts a block's plain text into names and hashes them, a bounded number at a time.
class NameSplitter {
 public:
  NameSplitter() = default;
  explicit NameSplitter(std::string_view joined) : joined_(joined), start_(0) {}

  bool at_end() const { return start_ > joined_.size(); }
  /// Appends the next names. It stops before an empty one, until that is skipped.
  void take(HashedNames& names);
  void skip_empty() { start_ = joined_.find_first_not_of(kNameSeparator, start_); }

 private:
  std::string_view joined_;
  size_t start_ = 1;
};

/// Does for a row of blocks all that needs no table of names, so that threads can share it.
class NameUnpacker {
 public:
  struct Unpacked {
    NameBlock block;
    /// Where the block's first names end in `names()`. They start where the last block's end.
    size_t names_end;
    /// Has the rest of them.
    Result<NameSplitter> splitter;
  };

  /// Forgets the last row. The new one may inflate to this many bytes.
  void start(uint64_t plain_size);
  void unpack(const NameBlock& block);
  /// Keeps the block's place in the row, with no names.
  void pass_over(const NameBlock& block);

  std::span<Unpacked> blocks() { return blocks_; }
  const HashedNames& names() const { return names_; }

 private:
  Result<NameSplitter> inflate(const NameBlock& block);

  Inflater inflater_;
  Buffer plain_;
  uint64_t plain_size_ = 0;
  size_t filled_ = 0;
  std::vector<Unpacked> blocks_;
  HashedNames names_;
};

}  // namespace proflens
