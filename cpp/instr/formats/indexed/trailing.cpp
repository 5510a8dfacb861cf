#include "instr/formats/indexed/trailing.hpp"

#include <algorithm>
#include <utility>

#include "instr/catalogue/reasons.hpp"
#include "instr/formats/binary_ids.hpp"
#include "instr/formats/name_reader.hpp"

namespace proflens::indexed {
namespace {

Result<uint64_t> read_word(const Header& header, Cursor& cursor) {
  TRY(header.require(cursor, Section::Trailing, 1, 8));
  return cursor.read<uint64_t>();
}

/// A size in bytes, and then those bytes.
Result<Cursor> read_sized(const Header& header, Cursor& cursor) {
  const uint64_t size = TRY(header.read_count(cursor, Section::Trailing, "size of a section", 1));
  TRY(header.require(cursor, Section::Trailing, size + padding_to_8(size), 1));
  const Cursor content = cursor.split(size);
  cursor.take(padding_to_8(size));
  return content;
}

/// The section is not decoded, and runs to the next one.
Result<> skip_memprof(const Header& header, Cursor& cursor, Profile& profile) {
  const uint64_t start = cursor.offset();
  const uint64_t first_word = TRY(read_word(header, cursor));
  uint64_t end = header.file.size();
  if (header.version >= since::kBinaryIds) {
    TRY(header.check_follows(BinaryIdOffset, cursor.offset()));
    end = header.fields[BinaryIdOffset];
  }
  TRY(header.require(cursor, Section::Trailing, end - cursor.offset(), 1));
  cursor.take(end - cursor.offset());
  // Version 0 has no version word, and begins with an offset into the section.
  profile.memprof = {first_word < start ? first_word : 0, {start, end - start}};
  return {};
}

Result<> read_traces(const Header& header, Cursor& cursor, Profile& profile) {
  const uint64_t count = TRY(header.read_count(cursor, Section::Trailing, "number of traces", 16));
  TRY(header.require(cursor, Section::Trailing, count, 16));
  profile.trace_stream_size = TRY(read_word(header, cursor));
  for (uint64_t i = 0; i < count; ++i) {
    TemporalTrace trace{.weight = TRY(read_word(header, cursor))};
    const uint64_t length =
        TRY(header.read_count(cursor, Section::Trailing, "length of a trace", 8));
    TRY(header.require(cursor, Section::Trailing, length, 8));
    trace.name_refs.resize(static_cast<size_t>(length));
    for (uint64_t& ref : trace.name_refs) ref = cursor.read<uint64_t>();
    profile.traces.push_back(std::move(trace));
  }
  return {};
}

Result<> read_section(const Header& header, Field field, Cursor& cursor, Profile& profile) {
  if (field == MemProfOffset) return skip_memprof(header, cursor, profile);
  if (field == TemporalProfTracesOffset) return read_traces(header, cursor, profile);
  const Cursor content = TRY(read_sized(header, cursor));
  if (field == BinaryIdOffset) {
    return read_binary_ids(content, Section::Trailing, IdPadding::Required, profile.binary_ids);
  }
  NameReader names(profile.names);
  TRY(names.read(content, Section::Trailing));
  profile.vtable_names.assign(names.names().begin(), names.names().end());
  return {};
}

}  // namespace

Result<> read_trailing_sections(const Header& header, uint64_t start, Profile& profile) {
  Cursor cursor = header.cursor_from(start);
  for (const Field field : kTrailingSections) {
    if (!has_section(field, header.version, header.flags)) continue;
    TRY(header.check_follows(field, cursor.offset()));
    TRY(header.require(cursor, Section::Trailing, header.fields[field] - cursor.offset(), 1));
    cursor.take(header.fields[field] - cursor.offset());
    TRY(read_section(header, field, cursor, profile));
  }
  const ByteRange rest = cursor.next(cursor.remaining());
  cursor.skip_zeros();
  if (!cursor.at_end())
    return fail(Diagnostic(InstrReason::TrailingBytes).at(Section::Trailing, rest));
  return {};
}

}  // namespace proflens::indexed
