#include "formats/name_reader.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "bytes/quick_inflate.hpp"
#include "diagnostics/limits.hpp"

namespace proflens {
namespace {

constexpr uint64_t kMostRememberedBytes = uint64_t{64} << 20;

}  // namespace

struct NameReader::Block {
  uint64_t number;
  ByteRange range;
  /// With the two lengths before the payload.
  Bytes whole;
  Bytes payload;
  uint64_t plain_size;
  bool is_packed;

  Diagnostic corrupt(Section section, std::string_view detail) const {
    return Diagnostic(Reason::NameBlockCorrupt)
        .at(section, range)
        .with("block", number)
        .with("detail", detail);
  }
};

Result<NameReader::Block> NameReader::next_block(Cursor& cursor, Section section, uint64_t number) {
  Cursor start = cursor;
  const auto header = NameBlockHeader::read(cursor);
  if (!header || !cursor.has(header->payload_size())) {
    return fail(Diagnostic(Reason::NameBlockOverrun)
                    .at(section, start.next(cursor.offset() - start.offset()))
                    .with("block", number)
                    .with("bound", start.remaining()));
  }
  const Bytes payload = cursor.take(header->payload_size());
  const ByteRange range = start.next(cursor.offset() - start.offset());
  const Block block{
      number, range, start.take(range.length), payload, header->plain_size, header->is_packed()};
  if (block.plain_size > kLargestDeflateRatio * payload.size()) {
    return fail(block.corrupt(section, "it declares more bytes than it could inflate to"));
  }
  cursor.skip_zeros();
  return block;
}

Result<> NameReader::read(Cursor cursor, Section section) {
  names_.clear();
  next_ = 0;
  cursor.skip_zeros();

  uint64_t plain_size = 0;
  for (Cursor ahead = cursor; !ahead.at_end();) {
    const auto block = next_block(ahead, section, 0);
    if (!block) break;
    plain_size += block->plain_size;
    if (plain_size > limits::kInflatedNameBytes) {
      return fail(Diagnostic(Reason::NamesTooLarge)
                      .at(section, block->range)
                      .with("limit", limits::kInflatedNameBytes));
    }
  }
  for (uint64_t number = 1; !cursor.at_end(); ++number) {
    const Block block = TRY(next_block(cursor, section, number));
    TRY(read_block(block, section));
  }
  return {};
}

Result<> NameReader::read_block(const Block& block, Section section) {
  if (!blocks_.empty()) {
    if (const auto known = blocks_.find(as_text(block.whole)); known != blocks_.end()) {
      for (const NameId id : known->second) list(id);
      return {};
    }
  }
  Bytes joined = block.payload;
  if (block.is_packed) {
    if (!inflated_.resize(block.plain_size + kInflateSlack)) {
      return fail(Diagnostic(Reason::OutOfMemory).with("size", block.plain_size));
    }
    const std::span plain(inflated_.data(), static_cast<size_t>(block.plain_size));
    if (!quick_inflate(block.payload, plain.data(), plain.size())) {
      const auto done = inflater_.inflate_exactly(block.payload, plain);
      if (!done) return fail(block.corrupt(section, done.error()));
    }
    joined = plain;
  }
  if (!remember_ || remembered_bytes_ + block.plain_size > kMostRememberedBytes) {
    return add_names(as_text(joined), block, section, nullptr);
  }
  std::vector<NameId> ids;
  TRY(add_names(as_text(joined), block, section, &ids));
  remembered_bytes_ += block.whole.size() + ids.size() * sizeof(NameId);
  blocks_.emplace(block_bytes_.copy(as_text(block.whole)), std::move(ids));
  return {};
}

Result<> NameReader::add_names(std::string_view joined, const Block& block, Section section,
                               std::vector<NameId>* remembered) {
  constexpr size_t kBatch = 256;
  std::array<std::string_view, kBatch> batch;
  std::array<uint64_t, kBatch> refs;
  for (size_t start = 0; start <= joined.size();) {
    size_t size = 0;
    for (; size < kBatch && start <= joined.size(); ++size) {
      const size_t end = std::min(joined.find(kNameSeparator, start), joined.size());
      if (end == start) {
        return fail(Diagnostic(Reason::EmptyFunctionName)
                        .at(section, block.range)
                        .with("block", block.number));
      }
      batch[size] = joined.substr(start, end - start);
      start = end + 1;
    }
    name_refs_of(std::span(batch).first(size), refs, std::to_address(joined.end()));
    for (size_t i = 0; i < size; ++i) table_.prefetch(refs[i]);
    for (size_t i = 0; i < size; ++i) {
      const NameId id = table_.intern(batch[i], refs[i]);
      list(id);
      if (remembered != nullptr) remembered->push_back(id);
    }
  }
  return {};
}

void NameReader::list(NameId id) {
  if (is_listed(id)) return;
  if (id >= position_.size()) position_.resize(size_t{id} + 1024);
  position_[id] = static_cast<uint32_t>(names_.size());
  names_.push_back(id);
}

}  // namespace proflens
