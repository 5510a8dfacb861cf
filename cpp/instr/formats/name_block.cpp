#include "instr/formats/name_block.hpp"

#include "base/bytes/leb128.hpp"
#include "base/bytes/zlib.hpp"
#include "instr/catalogue/reasons.hpp"

namespace proflens {

Diagnostic NameBlock::corrupt(std::string_view detail) const {
  return Diagnostic(InstrReason::NameBlockCorrupt)
      .at(section, range)
      .with("block", number)
      .with("detail", detail);
}

Result<NameBlock> NameBlock::read(Cursor& cursor, Section section, uint64_t number) {
  Cursor start = cursor;
  const auto header = NameBlockHeader::read(cursor);
  if (!header || !cursor.has(header->payload_size())) {
    return fail(Diagnostic(InstrReason::NameBlockOverrun)
                    .at(section, start.next(cursor.offset() - start.offset()))
                    .with("block", number)
                    .with("bound", start.remaining()));
  }
  const Bytes payload = cursor.take(header->payload_size());
  const ByteRange range = start.next(cursor.offset() - start.offset());
  const NameBlock block{section,
                        number,
                        range,
                        start.take(range.length),
                        payload,
                        header->plain_size,
                        header->is_packed()};
  if (block.plain_size > kLargestDeflateRatio * payload.size()) {
    return fail(block.corrupt("it declares more bytes than it could inflate to"));
  }
  cursor.skip_zeros();
  return block;
}

uint64_t plain_size_of_blocks(Cursor section) {
  uint64_t size = 0;
  for (section.skip_zeros(); !section.at_end();) {
    const auto block = NameBlock::read(section, Section::Names, 0);
    if (!block) break;
    size += block->plain_size;
  }
  return size;
}

std::string plain_name_block(std::string_view joined) {
  std::string block;
  append_uleb128(block, joined.size());
  append_uleb128(block, 0);
  return block.append(joined);
}

}  // namespace proflens
