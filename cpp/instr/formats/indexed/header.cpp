#include "instr/formats/indexed/header.hpp"

#include <algorithm>

#include "instr/catalogue/reasons.hpp"
#include "instr/model/flags.hpp"

namespace proflens::indexed {
namespace {

/// Far above any real file, and low enough that no sum of sizes overflows.
constexpr uint64_t kLargestFile = uint64_t{1} << 48;

Result<Summary> read_summary(const Header& header, Cursor& cursor) {
  TRY(header.require(cursor, Section::Summary, 2, 8));
  const auto field_count = cursor.read<uint64_t>();
  const auto cutoff_count = cursor.read<uint64_t>();
  // The hash table bounds the summary even where the file is cut short.
  const uint64_t table = header.fields[HashOffset];
  const uint64_t room = table - std::min(table, cursor.offset());
  if (field_count > room / 8) {
    return fail(field_overrun("number of summary fields", Section::Summary,
                              {cursor.offset() - 16, 8}, field_count, room / 8));
  }
  if (const uint64_t most = (room - 8 * field_count) / kCutoffEntryBytes; cutoff_count > most) {
    return fail(
        field_overrun("number of cutoffs", Section::Summary, cursor.last(8), cutoff_count, most));
  }
  TRY(header.require(cursor, Section::Summary, 8 * field_count + kCutoffEntryBytes * cutoff_count,
                     1));

  Summary summary;
  Cursor fields = cursor.split(8 * field_count);
  for (uint64_t* field : {&summary.functions, &summary.counters, &summary.max_first_count,
                          &summary.max_count, &summary.max_internal_count, &summary.total_count}) {
    if (!fields.at_end()) *field = fields.read<uint64_t>();
  }
  for (uint64_t i = 0; i < cutoff_count; ++i) {
    summary.cutoffs.push_back(
        {cursor.read<uint64_t>(), cursor.read<uint64_t>(), cursor.read<uint64_t>()});
  }
  return summary;
}

}  // namespace

Diagnostic field_overrun(std::string_view field, Section section, ByteRange range, uint64_t value,
                         uint64_t room) {
  return Diagnostic(InstrReason::FieldOverrun)
      .at(section, range)
      .with("field", field)
      .beyond(value, room);
}

uint64_t Header::records_start() const {
  std::vector<Summary> ignored;
  const uint64_t end = read_summaries(*this, ignored).value_or(file.size());
  return std::min(end, fields[HashOffset]);
}

uint64_t Header::table_end() const {
  for (const Field field : kTrailingSections) {
    if (has_section(field, version, flags)) return fields[field];
  }
  return file.size();
}

Section Header::section_at(uint64_t offset) const {
  if (offset < header_size(version)) return Section::Header;
  if (offset < records_start()) return Section::Summary;
  if (offset < fields[HashOffset]) return Section::Records;
  return offset < table_end() ? Section::HashTable : Section::Trailing;
}

Diagnostic Header::cut(Section section, uint64_t needed_end) const {
  // The hash table begins with two words, and each later section with at least one.
  needed_end = std::max(needed_end, fields[HashOffset] + 16);
  for (const Field field : kTrailingSections) needed_end = std::max(needed_end, fields[field] + 8);
  return truncated(file, section, needed_end);
}

Result<> Header::require(const Cursor& cursor, Section section, uint64_t count,
                         uint64_t stride) const {
  if (cursor.has(count, stride)) return {};
  return fail(cut(section, cursor.offset() + count * stride));
}

Result<uint64_t> Header::read_count(Cursor& cursor, Section section, std::string_view field,
                                    uint64_t stride) const {
  TRY(require(cursor, section, 1, 8));
  const auto count = cursor.read<uint64_t>();
  if (count <= kLargestFile / stride) return count;
  return fail(field_overrun(field, section, cursor.last(8), count, cursor.remaining() / stride));
}

Result<> Header::check_follows(Field field, uint64_t earliest) const {
  if (fields[field] >= earliest) return {};
  return fail(Diagnostic(InstrReason::SectionOffsetMisplaced)
                  .at(Section::Header, {offset_of(field), 8})
                  .with("field", kFields[field].name)
                  .beyond(fields[field], earliest));
}

Result<Header> read_header(Bytes file, const Signature& signature, ReadContext& context) {
  if (file.size() < kPreambleBytes) return fail(truncated(file, Section::Header, header_size(1)));
  const auto is_supported = [](uint32_t version) {
    return version >= 1 && version <= kNewestVersion;
  };
  const VersionWord word = TRY(read_version_word(file, 0, signature, is_supported, context));
  const uint64_t size = header_size(word.version);
  if (file.size() < size) return fail(truncated(file, Section::Header, size));

  Header header{file, word.version, word.flags};
  Cursor cursor(file, {kPreambleBytes, size - kPreambleBytes});
  for (size_t field = 0; !cursor.at_end(); ++field) {
    const uint64_t value = header.fields[field] = cursor.read<uint64_t>();
    if (field == HashType && value != 0) {
      return fail(Diagnostic(InstrReason::UnknownHashType)
                      .at(Section::Header, cursor.last(8))
                      .with("value", value));
    }
    if (field >= HashOffset && value > kLargestFile) {
      return fail(Diagnostic(InstrReason::ImpossibleSectionSize)
                      .at(Section::Header, cursor.last(8))
                      .with("field", kFields[field].name)
                      .beyond(value, kLargestFile));
    }
  }
  TRY(header.check_follows(HashOffset, size));
  return header;
}

Result<uint64_t> read_summaries(const Header& header, std::vector<Summary>& summaries) {
  Cursor cursor = header.cursor_from(header_size(header.version));
  if (header.version >= since::kSummary) {
    summaries.push_back(TRY(read_summary(header, cursor)));
    if ((header.flags & flags::kContextSensitive) != 0) {
      summaries.push_back(TRY(read_summary(header, cursor)));
    }
  }
  return cursor.offset();
}

}  // namespace proflens::indexed
