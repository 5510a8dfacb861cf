#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "base/bytes/cursor.hpp"
#include "instr/formats/context.hpp"
#include "instr/formats/raw/layout.hpp"
#include "instr/formats/raw/record_source.hpp"
#include "instr/model/flags.hpp"
#include "instr/model/section.hpp"

namespace proflens::raw {

/// The sections whose sizes a header gives, in the order of the file. Value data follows.
inline constexpr std::array kSizedSections = {
    Section::Header,   Section::BinaryIds, Section::Data,
    Section::Counters, Section::Bitmap,    Section::UniformCounters,
    Section::Names,    Section::VTables,   Section::VTableNames};

/// One profile of a raw file: its header, and where that puts the sections.
struct Part {
  Bytes file;
  Signature signature;
  const Layout* layout = nullptr;
  uint64_t flags = 0;
  std::array<uint64_t, kFields.size()> header{};
  /// Without their padding. They may pass the end of the file until `check_whole` says not.
  std::array<ByteRange, kSizedSections.size()> ranges{};
  uint64_t value_data_start = 0;
  /// Set where the header is put right, as `formats/raw/quirks.hpp` says.
  uint64_t zeros_before_records = 0;
  bool lacked_ir_flag = false;
  /// Set if the part has only counters, and a RecordSource gave the rest.
  const RecordSections* external_records = nullptr;

  uint32_t version() const { return layout->version; }
  bool has(uint64_t flag) const { return (flags & flag) != 0; }
  ByteRange range(Section section) const { return ranges[std::to_underlying(section)]; }
  uint64_t start() const { return range(Section::Header).offset; }
  ByteRange range(Field field) const { return {start() + offset_of(field, version()), 8}; }
  Bytes bytes(Section section) const { return slice(file, range(section)); }
  Cursor cursor(Section section) const { return {file, range(section), signature.order}; }
  uint64_t counter_size() const { return has(flags::kByteCoverage) ? 1 : 8; }
  const RecordLayout& record_layout() const {
    return signature.pointer_size() == 8 ? layout->record64 : layout->record32;
  }
  uint64_t load_pointer(const uint8_t* at) const {
    return signature.pointer_size() == 8 ? load<uint64_t>(at, signature.order)
                                         : load<uint32_t>(at, signature.order);
  }

  /// Where its records and names are, in the file or elsewhere.
  RecordSections record_sections() const;
  uint64_t record_count() const;
  /// Over the names of those records.
  Cursor names_cursor() const;

  /// The section that holds this offset, or whose padding does.
  Section section_at(uint64_t offset) const;
  /// The same part with only the bytes and the whole records that the file has.
  Part clipped_to_file() const;
  /// Fails if the file ends before the value data starts.
  Result<> check_whole() const;
};

/// Reads the header at `start`, which has this signature.
Result<Part> read_header(Bytes file, uint64_t start, const Signature& signature,
                         ReadContext& context);

}  // namespace proflens::raw
