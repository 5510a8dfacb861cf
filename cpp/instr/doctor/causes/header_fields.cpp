#include <ranges>
#include <string>

#include "instr/catalogue/reasons.hpp"
#include "instr/doctor/causes/causes.hpp"
#include "instr/doctor/mixed_records.hpp"
#include "instr/doctor/name_recovery.hpp"
#include "instr/formats/indexed/layout.hpp"

namespace proflens::causes {
namespace {

/// Each change of one field that would put the names where they are, or end them where they end.
std::vector<std::pair<raw::Field, uint64_t>> repairs_for(const raw::Part& part) {
  const uint64_t declared = part.range(Section::Names).offset;
  if (names_fill_section_at(part, declared) && part.header[raw::NamesSize] > 0) {
    // Few programs have vtables, and nothing else tells how many.
    if (part.header[raw::NumVTables] > 0) return {{raw::NumVTables, 0}};
    if (part.header[raw::VNamesSize] > 0) return {{raw::VNamesSize, 0}};
    return {};
  }
  std::vector<std::pair<raw::Field, uint64_t>> repairs{
      {raw::NamesSize, size_of_name_blocks(part.file, declared)}};
  const auto found = find_names(part);
  if (!found) return repairs;
  const auto shift = static_cast<int64_t>(*found - declared);
  const std::pair<raw::Field, uint64_t> strides[] = {{raw::BinaryIdsSize, 1},
                                                     {raw::NumData, part.record_layout().stride},
                                                     {raw::NumCounters, part.counter_size()},
                                                     {raw::NumBitmapBytes, 1},
                                                     {raw::NumUniformCounters, 8},
                                                     {raw::PaddingBytesBeforeCounters, 1},
                                                     {raw::PaddingBytesAfterCounters, 1},
                                                     {raw::PaddingBytesAfterBitmapBytes, 1},
                                                     {raw::PaddingBytesAfterUniformCounters, 1}};
  for (const auto& [field, size] : strides) {
    const auto stride = static_cast<int64_t>(size);
    if (raw::kFields[field].since <= part.version() && shift % stride == 0)
      repairs.emplace_back(field, part.header[field] + shift / stride);
  }
  return repairs;
}

/// Bytes that came into a profile can be hidden in a larger section, but then no record owns them.
bool has_no_spare_bytes(const raw::Part& part) {
  uint64_t counters = 0;
  uint64_t bitmap_bytes = 0;
  for (const PlacedRecord& placed : place_records(part)) {
    counters += placed.record.counter_count;
    bitmap_bytes += placed.record.bitmap_size;
  }
  const uint64_t owned =
      part.range(Section::Data).end() + counters * part.counter_size() + bitmap_bytes;
  return part.range(Section::Names).offset - owned ==
         padding_to_8(counters * part.counter_size()) + padding_to_8(bitmap_bytes);
}

}  // namespace

Verdict wrong_size_field(const Reading& reading) {
  const auto part = reading.is_damaged() ? reading.suspect_part() : std::nullopt;
  if (!part) return std::nullopt;
  for (const auto& [field, fitting] : repairs_for(*part)) {
    const ByteRange range = part->range(field);
    std::string trial(as_text(reading.content));
    const uint64_t word =
        part->signature.order == ByteOrder::Little ? fitting : std::byteswap(fitting);
    std::memcpy(&trial[static_cast<size_t>(range.offset)], &word, sizeof word);
    const Reading other = read_strictly(as_bytes(trial));
    if (!other.is_sound() || other.findings.reaches(Severity::Warning) ||
        other.profile->functions.empty() ||
        !has_no_spare_bytes(*part_at(as_bytes(trial), part->start()))) {
      continue;
    }
    return Diagnosis{Diagnostic(InstrReason::WrongHeaderField)
                         .at(Section::Header, range)
                         .with("field", raw::kFields[field].name)
                         .with("value", part->header[field])
                         .with("fitting", fitting),
                     {},
                     std::move(trial)};
  }
  return std::nullopt;
}

Verdict wrong_version_word(const Reading& reading) {
  if (!reading.info.signature || !reading.is_damaged() || !reading.info.parts.empty() ||
      reading.info.versions.empty()) {
    return std::nullopt;
  }
  const Signature& signature = *reading.info.signature;
  const uint32_t declared = reading.info.versions.front();
  const uint32_t newest = signature.format == Format::Raw ? std::rbegin(raw::kLayouts)->version
                                                          : indexed::kNewestVersion;
  const size_t lowest_byte = signature.order == ByteOrder::Little ? 8 : 15;
  std::string trial(as_text(reading.content));
  // Several versions can share a layout, so the nearest is named.
  for (uint32_t distance = 1; distance < newest; ++distance) {
    for (const uint32_t version : {declared - distance, declared + distance}) {
      if (version > newest) continue;
      trial[lowest_byte] = static_cast<char>(version);
      const Reading other = read_strictly(as_bytes(trial));
      if (!other.is_sound() || other.profile->functions.empty()) continue;
      // Two indexed versions can differ in a single field of a single record.
      return Diagnosis{probable_if(signature.format == Format::Indexed,
                                   Diagnostic(InstrReason::WrongVersionWord)
                                       .at(Section::Header, {8, 8})
                                       .with("header_version", uint64_t{declared})
                                       .with("layout_version", uint64_t{version}))};
    }
  }
  return std::nullopt;
}

}  // namespace proflens::causes
