#include "instr/doctor/name_recovery.hpp"

#include <algorithm>

#include "base/bytes/buffer.hpp"
#include "base/bytes/zlib.hpp"
#include "base/diagnostics/limits.hpp"
#include "instr/formats/name_block.hpp"
#include "instr/formats/name_unpacker.hpp"
#include "instr/formats/raw/records.hpp"

namespace proflens {
namespace {

struct Block {
  NameBlockHeader header;
  /// As much of it as there is.
  Bytes payload;
};

bool begins_zlib_stream(Bytes bytes) {
  constexpr uint8_t kDeflateWithFullWindow = 0x78;
  return bytes.size() >= 2 && bytes[0] == kDeflateWithFullWindow &&
         load<uint16_t>(bytes.data(), ByteOrder::Big) % 31 == 0;
}

bool begins_names(Bytes bytes) {
  const Bytes first = bytes.first(std::min<size_t>(bytes.size(), 16));
  return !first.empty() && std::ranges::all_of(first, [](uint8_t byte) {
    return byte >= ' ' || byte == kNameSeparator;
  });
}

/// Takes constant time, so that it can be tried at every offset.
std::optional<Block> take_plausible_block(Cursor& cursor) {
  const auto header = NameBlockHeader::read(cursor);
  if (!header) return std::nullopt;
  const Bytes payload = cursor.take(std::min(header->payload_size(), cursor.remaining()));
  if (header->is_packed() ? !begins_zlib_stream(payload) : !begins_names(payload)) {
    return std::nullopt;
  }
  return Block{*header, payload};
}

class BlockDecoder {
 public:
  explicit BlockDecoder(NameTable& names, uint64_t budget = limits::kInflatedNameBytes)
      : names_(names), budget_(budget) {}

  uint64_t budget() const { return budget_; }

  /// Returns whether the block was whole.
  bool add(const Block& block) {
    if (!block.header.is_packed()) {
      add_names(block.payload);
      return true;
    }
    const uint64_t room =
        std::min({block.header.plain_size, kLargestDeflateRatio * block.payload.size(), budget_});
    budget_ -= std::min(budget_, std::max<uint64_t>(room, block.payload.size()));
    const auto plain = room > 0 ? inflated_.renew(room) : std::nullopt;
    if (!plain) return false;
    const bool is_whole = inflater_.inflate_exactly(block.payload, *plain).has_value();
    add_names(plain->first(inflater_.produced()));
    return is_whole;
  }

 private:
  void add_names(Bytes joined) {
    for (NameSplitter splitter(as_text(joined)); !splitter.at_end(); splitter.skip_empty()) {
      hashed_.clear();
      splitter.take(hashed_);
      names_.prefetch_all(hashed_.refs);
      for (size_t i = 0; i < hashed_.refs.size(); ++i)
        names_.intern(hashed_.texts[i], hashed_.refs[i]);
    }
  }

  NameTable& names_;
  HashedNames hashed_;
  Inflater inflater_;
  Buffer inflated_;
  uint64_t budget_;
};

}  // namespace

NameBounds recover_names(Bytes section, NameTable& names) {
  uint64_t budget = limits::kInflatedNameBytes;
  return recover_names(section, names, budget);
}

NameBounds recover_names(Bytes section, NameTable& names, uint64_t& budget) {
  const uint64_t granted = std::min(budget, limits::kInflatedNameBytes);
  BlockDecoder decoder(names, granted);
  Cursor cursor(section, {0, section.size()});
  cursor.skip_zeros();
  // Fewer bytes than this cannot show what they are.
  constexpr uint64_t kTellingBytes = 12;
  Cursor first = cursor;
  NameBounds bounds{!cursor.has(kTellingBytes) || take_plausible_block(first), false};
  while (!cursor.at_end()) {
    Cursor after = cursor;
    const auto block = take_plausible_block(after);
    if (block && decoder.add(*block)) {
      bounds.at_end = after.at_end() && block->header.packed_size == block->payload.size();
      cursor = after;
    } else {
      cursor.take(1);  // The block's lengths may be what is damaged.
    }
  }
  budget -= granted - decoder.budget();
  return bounds;
}

bool names_fill_section_at(const raw::Part& part, uint64_t offset) {
  const ByteRange section{offset, part.header[raw::NamesSize]};
  if (clipped(section, part.file.size()) != section) return false;
  for (Cursor cursor(part.file, section); !cursor.at_end(); cursor.skip_zeros()) {
    const auto block = take_plausible_block(cursor);
    if (!block || block->payload.size() != block->header.payload_size()) return false;
  }
  return true;
}

std::optional<uint64_t> find_names(const raw::Part& part) {
  if (part.header[raw::NamesSize] == 0) return std::nullopt;
  for (uint64_t offset = part.range(Section::Header).end(); offset < part.file.size();
       offset += 4) {
    if (names_fill_section_at(part, offset)) return offset;
  }
  return std::nullopt;
}

uint64_t size_of_name_blocks(Bytes file, uint64_t offset) {
  Cursor cursor(file, clipped({offset, UINT64_MAX}, file.size()));
  for (uint64_t size = 0;; size = cursor.offset() - offset) {
    const auto block = take_plausible_block(cursor);
    if (!block || block->payload.size() != block->header.payload_size()) return size;
  }
}

bool names_begin_at(const raw::Part& part, uint64_t offset) {
  const ByteRange declared{offset, part.header[raw::NamesSize]};
  Cursor cursor(part.file, clipped(declared, part.file.size()));
  const auto block = take_plausible_block(cursor);
  if (!block || block->header.payload_size() > declared.length) return false;
  NameTable names;
  BlockDecoder(names).add(*block);
  // Linkers keep records and names in one order, but may drop some records.
  constexpr size_t kRecordsTried = 64;
  const raw::Records records(part.clipped_to_file());
  for (size_t index = 0; index < std::min(records.size(), kRecordsTried); ++index) {
    if (names.find(records[index].name_ref) != kNoName) return true;
  }
  return false;
}

}  // namespace proflens
