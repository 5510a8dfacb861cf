#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/bytes/cursor.hpp"
#include "instr/formats/context.hpp"
#include "instr/formats/indexed/layout.hpp"
#include "instr/model/section.hpp"
#include "instr/model/summary.hpp"

namespace proflens::indexed {

struct Header {
  Bytes file;
  uint32_t version = 0;
  uint64_t flags = 0;
  std::array<uint64_t, kFields.size()> fields{};

  Cursor cursor_from(uint64_t offset) const { return {file, {offset, file.size() - offset}}; }
  /// Where the summaries end and the records begin, even in a file that is cut short there.
  uint64_t records_start() const;
  /// Where the first section after the hash table begins, or else the file ends.
  uint64_t table_end() const;
  Section section_at(uint64_t offset) const;
  /// The file ends in `section`, before `needed_end` and before all that the header points to.
  Diagnostic cut(Section section, uint64_t needed_end) const;
  /// Fails as cut short unless the cursor, which runs to the end of the file, has these bytes.
  Result<> require(const Cursor& cursor, Section section, uint64_t count, uint64_t stride) const;
  /// Reads a number of elements, and fails if no file could hold them. `require` can then multiply.
  Result<uint64_t> read_count(Cursor& cursor, Section section, std::string_view field,
                              uint64_t stride) const;
  /// Fails if the section that `field` points to starts before `earliest`.
  Result<> check_follows(Field field, uint64_t earliest) const;
};

/// The field at `range` declares `value` elements, where there is room for fewer.
Diagnostic field_overrun(std::string_view field, Section section, ByteRange range, uint64_t value,
                         uint64_t room);

Result<Header> read_header(Bytes file, const Signature& signature, ReadContext& context);

/// Reads the summaries after the header, and returns the offset at which the records start.
Result<uint64_t> read_summaries(const Header& header, std::vector<Summary>& summaries);

}  // namespace proflens::indexed
