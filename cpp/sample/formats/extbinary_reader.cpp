#include <algorithm>
#include <bit>
#include <utility>

#include "base/bytes/buffer.hpp"
#include "base/bytes/numbers.hpp"
#include "base/bytes/zlib.hpp"
#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/limits.hpp"
#include "sample/formats/readers.hpp"
#include "sample/formats/section_reader.hpp"
#include "sample/reasons.hpp"

namespace proflens::sample {
namespace {

/// Each needs what those before it hold.
constexpr Section kReadingOrder[] = {Section::Summary,   Section::Names,   Section::Contexts,
                                     Section::Functions, Section::Offsets, Section::Symbols,
                                     Section::Metadata};

ByteRange place_in_table(size_t index, uint64_t field) {
  return {kTableStart + index * kTableEntryBytes + 8 * field, 8};
}

SectionId id_of(const SectionEntry& entry) {
  const SectionSpec* const spec = find_section(entry.type);
  return spec != nullptr ? spec->section : Section::Header;
}

Failure bad_table(ByteRange range, const char* detail) {
  return fail(
      Diagnostic(SampleReason::Malformed).at(Section::Header, range).with("detail", detail));
}

/// Every writer leaves no gap between sections, so a table that has one is damaged, and one that
/// has none tells how long the file was.
Result<> check_extents(Bytes file, const std::vector<SectionEntry>& sections) {
  std::vector<const SectionEntry*> in_file;
  for (const SectionEntry& entry : sections) {
    if (entry.range.length > 0) in_file.push_back(&entry);
  }
  std::ranges::sort(in_file, {}, [](const SectionEntry* entry) { return entry->range.offset; });
  uint64_t end = kTableStart + sections.size() * kTableEntryBytes;
  const SectionEntry* cut = nullptr;
  for (const SectionEntry* const entry : in_file) {
    constexpr uint64_t kLargestSection = uint64_t{1} << 40;
    const ByteRange field = place_in_table(entry - sections.data(), 2);
    if (entry->range.offset != end || entry->range.length > kLargestSection)
      return bad_table({field.offset, 16}, "a section does not begin where the one before it ends");
    end = entry->range.end();
    if (cut == nullptr && end > file.size()) cut = entry;
  }
  if (cut != nullptr) return fail(truncated(file, id_of(*cut), end));
  if (is_all_zeros(slice_from(file, end))) return {};
  return fail(
      Diagnostic(SampleReason::TrailingBytes).at(Section::Header, {end, file.size() - end}));
}

Result<> check_flags(const std::vector<SectionEntry>& sections, Findings& findings) {
  for (size_t index = 0; index < sections.size(); ++index) {
    const SectionEntry& entry = sections[index];
    const SectionSpec* const spec = find_section(entry.type);
    if (entry.range.length == 0) continue;
    if (spec == nullptr) {
      findings.add(Diagnostic(SampleReason::UnknownSection)
                       .at(Section::Header, entry.range)
                       .with("type", entry.type));
    } else if (const uint64_t unknown =
                   entry.flags & ~(spec->known_flags | kCompressedFlag | kFlatFlag)) {
      return fail(Diagnostic(SampleReason::UnknownFlag)
                      .at(Section::Header, place_in_table(index, 1))
                      .with("part", spec->id)
                      .with("bit", static_cast<uint64_t>(std::countr_zero(unknown))));
    }
  }
  return {};
}

/// Only the functions and their offsets can come twice, in the two halves of a split layout.
Result<> check_kinds(const Layout& layout) {
  const ByteRange table{kTableStart, layout.sections.size() * kTableEntryBytes};
  for (const Section section : kReadingOrder) {
    const bool has_halves = section == Section::Functions || section == Section::Offsets;
    for (const bool is_flat : {false, true}) {
      const auto is_such = [&](const SectionEntry& entry) {
        return entry.is(section) && (has_halves && entry.has(kFlatFlag)) == is_flat;
      };
      if (std::ranges::count_if(layout.sections, is_such) > 1)
        return bad_table(table, "its table lists a section twice");
    }
  }
  for (const Section section : {Section::Summary, Section::Names, Section::Functions}) {
    if (!layout.has_section(section))
      return bad_table(table, "its table lacks a section that every profile has");
  }
  return {};
}

Result<> read_table(Bytes file, Layout& layout, Findings& findings) {
  Decoder in(file, {0, file.size()}, Section::Header, SampleReason::Malformed,
             Decoder::End::OfFile);
  in.take(kTableStart - 8);
  constexpr uint64_t kMostSections = 255;
  const auto count = in.fixed<uint64_t>();
  if (count > kMostSections) in.out_of_range(kTableStart - 8, "the number of sections");
  in.need(count, kTableEntryBytes);
  TRY(in.outcome());
  while (layout.sections.size() < count) {
    layout.sections.push_back(
        {in.fixed<uint64_t>(), in.fixed<uint64_t>(), {in.fixed<uint64_t>(), in.fixed<uint64_t>()}});
  }
  TRY(check_kinds(layout));
  TRY(check_flags(layout.sections, findings));
  return check_extents(file, layout.sections);
}

uint32_t traits_of(const Layout& layout) {
  uint32_t traits = 0;
  for (const auto& [trait, flag] : kSummaryFlags) {
    if (layout.has_section(Section::Summary, flag)) traits |= trait;
  }
  if (layout.has_section(Section::Metadata, kChecksumsFlag)) traits |= Probes;
  if (layout.has_section(Section::Functions, kCompressedFlag)) traits |= Compressed;
  if (layout.has_section(Section::Symbols, kCompressedFlag)) traits |= CompressedSymbols;
  if (layout.has_section(Section::Functions, kFlatFlag)) traits |= SplitLayout;
  return traits;
}

/// `allowance` is what the file may still inflate to.
Result<Bytes> inflate(Bytes file, const SectionEntry& entry, uint64_t& allowance, Buffer& buffer) {
  Decoder in(file, entry.range, id_of(entry), SampleReason::Malformed);
  const uint64_t size = in.number();
  const Bytes packed = in.take(in.number());
  TRY(in.outcome());
  const auto corrupt = [&](std::string_view detail) {
    return fail(Diagnostic(SampleReason::SectionCorrupt)
                    .at(id_of(entry), entry.range)
                    .with("detail", detail));
  };
  if (size / kLargestDeflateRatio > packed.size())
    return corrupt("it is too short for its declared length");
  if (size > allowance) {
    return fail(Diagnostic(SampleReason::InflatesTooFar)
                    .at(id_of(entry), entry.range)
                    .with("limit", limits::kInflatedSampleBytes));
  }
  allowance -= size;
  if (size == 0) return Bytes();
  const auto room = buffer.renew(size);
  if (!room) return fail(Diagnostic(FileReason::OutOfMemory).with("size", uint64_t{file.size()}));
  if (const auto inflated = Inflater().inflate_exactly(packed, *room); !inflated)
    return corrupt(inflated.error());
  return buffer.bytes();
}

Result<> read_section(Decoder in, Section section, uint64_t flags, SectionReader& reader) {
  const bool is_flat = (flags & kFlatFlag) != 0;
  switch (section) {
    case Section::Summary: reader.read_summary(in); break;
    case Section::Names: reader.read_names(in, flags); break;
    case Section::Contexts: reader.read_contexts(in); break;
    case Section::Functions: reader.read_functions(in, in.offset(), is_flat); break;
    case Section::Offsets: reader.check_offsets(in, is_flat); break;
    case Section::Symbols: reader.read_symbols(in); break;
    default: reader.read_metadata(in, flags);
  }
  if (!in.at_end()) in.reject(in.offset(), "it goes on after all that it announces");
  return in.outcome();
}

}  // namespace

Result<> read_extbinary(Bytes file, Layout& layout, Profile& profile, Findings& findings) {
  TRY(read_table(file, layout, findings));
  profile.traits = traits_of(layout);
  SectionReader reader(layout, profile);
  uint64_t allowance = limits::kInflatedSampleBytes;
  Buffer buffer;
  for (const Section section : kReadingOrder) {
    for (const SectionEntry& entry : layout.sections) {
      if (!entry.is(section) || entry.range.length == 0) continue;
      const bool is_packed = entry.has(kCompressedFlag);
      Bytes bytes = file;
      if (is_packed) bytes = TRY(inflate(file, entry, allowance, buffer));
      const ByteRange range = is_packed ? ByteRange{0, bytes.size()} : entry.range;
      Result<> outcome = read_section({bytes, range, section, SampleReason::Malformed}, section,
                                      entry.flags, reader);
      // A place among inflated bytes is no place in the file.
      if (!outcome && is_packed) outcome.error().range = entry.range;
      TRY(std::move(outcome));
    }
  }
  reader.finish(findings);
  return {};
}

}  // namespace proflens::sample
