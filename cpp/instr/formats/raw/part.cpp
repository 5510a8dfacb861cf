#include "instr/formats/raw/part.hpp"

#include <optional>
#include "instr/catalogue/reasons.hpp"
#include "instr/formats/raw/quirks.hpp"

namespace proflens::raw {
namespace {

/// Far above any real section, and low enough that no sum of sizes overflows.
constexpr uint64_t kLargestSection = uint64_t{1} << 48;

Result<uint64_t> declared_size(const Part& part, Field count, uint64_t stride = 1) {
  if (part.header[count] > kLargestSection / stride) {
    return fail(Diagnostic(InstrReason::ImpossibleSectionSize)
                    .at(Section::Header, part.range(count))
                    .with("field", kFields[count].name)
                    .beyond(part.header[count], kLargestSection));
  }
  return part.header[count] * stride;
}

Result<> place_sections(Part& part) {
  struct Plan {
    Section section;
    Field count;
    uint64_t stride;
    /// Without a field for it, the padding is either none or to a multiple of 8.
    std::optional<Field> padding;
    bool is_padded_to_8 = false;
  };
  const Plan plans[] = {
      {Section::BinaryIds, BinaryIdsSize, 1},
      {Section::Data, NumData, part.record_layout().stride, PaddingBytesBeforeCounters},
      {Section::Counters, NumCounters, part.counter_size(), PaddingBytesAfterCounters},
      {Section::Bitmap, NumBitmapBytes, 1, PaddingBytesAfterBitmapBytes},
      {Section::UniformCounters, NumUniformCounters, 8, PaddingBytesAfterUniformCounters},
      {Section::Names, NamesSize, 1, std::nullopt, true},
      {Section::VTables, NumVTables, vtable_stride(part.signature.pointer_size())},
      {Section::VTableNames, VNamesSize, 1, std::nullopt, true},
  };
  uint64_t offset = part.range(Section::Header).end();
  for (const Plan& plan : plans) {
    const uint64_t size = TRY(declared_size(part, plan.count, plan.stride));
    part.ranges[std::to_underlying(plan.section)] = {offset, size};
    offset += size;
    if (plan.padding) offset += TRY(declared_size(part, *plan.padding));
    if (plan.is_padded_to_8) offset += padding_to_8(size);
  }
  part.value_data_start = offset;
  return {};
}

Diagnostic cut_header(Bytes file, uint64_t start, uint64_t size, const ReadContext& context) {
  if (start == 0) return truncated(file, Section::Header, size).reported_by_llvm_as("bad_header");
  return Diagnostic(InstrReason::NextHeaderTruncated)
      .at(Section::Header, {file.size(), 0})
      .with("profile", uint64_t{context.info.parts.size() + 1})
      .with("start", start)
      .with("missing", start + size - file.size());
}

}  // namespace

RecordSections Part::record_sections() const {
  if (external_records != nullptr) return *external_records;
  return {.file = file,
          .data = range(Section::Data),
          .names = range(Section::Names),
          .counters_delta = header[CountersDelta],
          .bitmap_delta = header[BitmapDelta],
          .relative_pointers = layout->relative_pointers};
}

uint64_t Part::record_count() const {
  if (external_records == nullptr) return header[NumData];
  return external_records->data.length / record_layout().stride;
}

Cursor Part::names_cursor() const {
  const RecordSections sections = record_sections();
  return {sections.file, sections.names, signature.order};
}

Section Part::section_at(uint64_t offset) const {
  if (offset >= value_data_start) return Section::ValueData;
  Section holder = Section::Header;
  for (const Section section : kSizedSections) {
    if (range(section).offset <= offset) holder = section;
  }
  return holder;
}

Part Part::clipped_to_file() const {
  Part present = *this;
  for (ByteRange& section : present.ranges) section = clipped(section, file.size());
  present.header[NumData] = present.range(Section::Data).length / record_layout().stride;
  return present;
}

Result<> Part::check_whole() const {
  if (value_data_start <= file.size()) return {};
  const Section section = section_at(file.size());
  return fail(truncated(file, section, value_data_start)
                  .with("section_start", range(section).offset)
                  .with("section_end", range(section).end())
                  .reported_by_llvm_as("bad_header"));
}

Result<Part> read_header(Bytes file, uint64_t start, const Signature& signature,
                         ReadContext& context) {
  const uint64_t available = file.size() - start;
  if (available < kPreambleBytes) {
    return fail(cut_header(file, start, header_size(kLayouts[0].version), context));
  }
  const auto is_supported = [](uint32_t version) { return layout_of(version) != nullptr; };
  const VersionWord word = TRY(read_version_word(file, start, signature, is_supported, context));
  const uint64_t size = header_size(word.version);
  if (available < size) return fail(cut_header(file, start, size, context));

  Part part{file, signature, layout_of(word.version), word.flags};
  part.ranges[std::to_underlying(Section::Header)] = {start, size};
  Cursor cursor = part.cursor(Section::Header);
  cursor.take(kPreambleBytes);
  for (size_t field = 0; field < kFields.size(); ++field) {
    if (kFields[field].since <= word.version) part.header[field] = cursor.read<uint64_t>();
  }
  TRY(place_sections(part));
  if (part.range(Section::Data).end() <= file.size()) {
    skip_zeros_before_records(part);
    restore_ir_flag(part);
  }
  return part;
}

}  // namespace proflens::raw
