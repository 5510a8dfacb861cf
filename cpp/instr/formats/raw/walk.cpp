#include "instr/formats/raw/walk.hpp"

#include <bit>
#include <utility>

#include "instr/catalogue/reasons.hpp"
#include "instr/formats/binary_ids.hpp"
#include "instr/formats/name_block.hpp"
#include "instr/formats/raw/counters.hpp"

namespace proflens::raw {
namespace {

bool has_whole_name_blocks(const Part& part) {
  Cursor names = part.cursor(Section::Names);
  names.skip_zeros();
  if (names.at_end()) return false;
  while (!names.at_end()) {
    if (!NameBlock::read(names, Section::Names, 0)) return false;
  }
  return true;
}

/// Binary correlation sets no flag, so both kinds are known by their shape.
bool has_only_counters(const Part& part) {
  if (part.header[NumData] > 0 || part.header[NumCounters] == 0) return false;
  if (part.has(flags::kDebugCorrelation) || part.header[NamesSize] == 0) return true;
  // Source coverage with debug-info correlation sets no flag either, and keeps the names of unused
  // functions. If the number of records were damaged, the profile would not end where it says.
  const Bytes rest = slice_from(part.file, next_part_start(part.file, part.value_data_start));
  return (rest.empty() || may_start_with(rest, part.signature)) && has_whole_name_blocks(part);
}

Diagnostic needs_correlation(const Part& part, std::span<const std::string> ids) {
  const bool by_debug_info = part.has(flags::kDebugCorrelation) || part.header[NamesSize] > 0;
  Diagnostic missing = Diagnostic(InstrReason::NeedsCorrelation)
                           .at(Section::Header, part.range(NumData))
                           .with("counters", part.header[NumCounters])
                           .with("mode", by_debug_info ? "debug-info" : "binary")
                           .with("records_in", by_debug_info ? "debug info" : "own sections")
                           .with("flag", by_debug_info ? "--debug-info" : "--binary-file");
  if (ids.empty()) return missing;
  return std::move(missing).with_private("build_id", to_hex(as_bytes(ids.front())));
}

void warn_of_undescribed_counts(const Part& part, Findings& findings) {
  const bool is_single_byte = part.has(flags::kByteCoverage);
  // The zeros that align a timestamp would look like bytes that ran.
  if (part.external_records == nullptr || (is_single_byte && part.has(flags::kTemporal))) return;
  const Bytes counters = part.bytes(Section::Counters);
  const uint64_t size = part.counter_size();
  uint64_t ran = 0;
  for (const ByteRange gap : part.external_records->undescribed) {
    const uint64_t end = std::min<uint64_t>(gap.end(), counters.size());
    for (uint64_t at = gap.offset; at < end && end - at >= size; at += size) {
      const uint8_t* const counter = counters.data() + at;
      ran += is_single_byte ? count_of_coverage_byte(*counter) : load<uint64_t>(counter) != 0;
    }
  }
  if (ran > 0) findings.add(Diagnostic(InstrReason::UndescribedCounts).with("counters", ran));
}

void note_unusual_layout(const Part& part, const Program& program, Findings& findings) {
  const auto note_unpadded = [&](Section section, Section next, std::string_view writers) {
    if ((part.range(next).offset - part.range(section).offset) % 8 == 0) return;
    findings.add(Diagnostic(InstrReason::UnpaddedSection)
                     .at(section, part.range(section))
                     .with("writers", writers));
  };
  if (part.zeros_before_records == 0) note_unpadded(Section::BinaryIds, Section::Data, "13");
  if (part.has(flags::kByteCoverage)) note_unpadded(Section::Counters, Section::Bitmap, "14 to 16");

  Cursor names = part.cursor(Section::Names);
  if (const uint64_t zeros = names.skip_zeros(); zeros > 0) {
    findings.add(Diagnostic(InstrReason::ZerosBeforeNames).at(Section::Names, names.last(zeros)));
  }
  if (const uint64_t zeros = part.zeros_before_records; zeros > 0) {
    findings.add(Diagnostic(InstrReason::ZerosBeforeRecords)
                     .at(Section::Data, {part.range(Section::Data).offset - zeros, zeros}));
  }
  if (part.lacked_ir_flag) {
    findings.add(Diagnostic(InstrReason::IrFlagMissing).at(Section::Header, {part.start() + 8, 8}));
  }
  if (program.has_early_relative_pointers) {
    findings.add(Diagnostic(InstrReason::EarlyRelativePointers)
                     .at(Section::Header, part.range(CountersDelta)));
  }
}

/// Zeros after a whole profile pad a page, fill a buffer, or stand for a profile that was lost.
void judge_zeros_after(const Part& part, const Program& program, ByteRange zeros,
                       ReadContext& context) {
  constexpr uint64_t kLargestPage = 1 << 16;
  if (zeros.length < header_size(kLayouts[0].version)) return;
  // Neither continuous mode nor a dump to a buffer writes value data.
  if (zeros.offset == part.value_data_start) {
    if (zeros.end() % kSmallestPage == 0 && zeros.length < kLargestPage) return;
    const bool is_round =
        zeros.end() % 1024 == 0 || zeros.end() % 1000 == 0 || std::has_single_bit(zeros.end());
    if (zeros.end() == part.file.size() && (is_round || !program.site_owners.empty())) {
      return context.findings.add(
          Diagnostic(InstrReason::ZerosAfterBuffer).at(Section::Trailing, zeros));
    }
  }
  context.findings.add(Diagnostic(InstrReason::ZerosAfterProfile)
                           .at(Section::Trailing, zeros)
                           .with("profile", uint64_t{context.info.parts.size()}));
}

bool begins_with_compressed_names(const Part& part) {
  Cursor names = part.cursor(Section::Names);
  names.skip_zeros();
  const auto block = NameBlockHeader::read(names);
  return block && block->is_packed();
}

Result<> check_next_header(Bytes file, uint64_t start, const Signature& signature) {
  const Bytes rest = slice_from(file, start);
  if (may_start_with(rest, signature)) return {};
  const auto other = signature_of(rest);
  if (const uint64_t smallest = header_size(kLayouts[0].version);
      rest.size() < smallest && !other) {
    return fail(Diagnostic(InstrReason::NextHeaderNoRoom)
                    .at(Section::Header, {start, rest.size()})
                    .beyond(rest.size(), smallest));
  }
  const auto describe = [](const Signature& found) {
    return found.format == Format::Raw ? "a " + describe_target(found) + " raw profile"
                                       : "an indexed profile";
  };
  return fail(Diagnostic(InstrReason::NextHeaderMagic)
                  .at(Section::Header, {start, 8})
                  .with("found", other ? describe(*other) : "unknown data")
                  .with("expected", describe(signature)));
}

void note_appended_profiles(ReadContext& context) {
  const FileInfo& info = context.info;
  if (info.parts.size() < 2) return;
  Diagnostic note = Diagnostic(InstrReason::AppendedProfiles)
                        .at(Section::Header, {info.parts[1].range.offset, kPreambleBytes})
                        .with("profiles", uint64_t{info.parts.size()});
  std::vector<std::string> versions;
  versions.reserve(info.versions.size());
  for (const uint32_t version : info.versions) versions.push_back(std::to_string(version));
  context.findings.add(versions.size() > 1 ? std::move(note).with("versions", versions)
                                           : std::move(note));
}

}  // namespace

uint64_t next_part_start(Bytes file, uint64_t end) {
  Cursor gap(file, {end, file.size() - end});
  gap.skip_zeros();
  return gap.offset();
}

Result<Part> PartWalk::begin_part() {
  TRY(check_next_header(file_, next_start_, signature_));
  Part part = TRY(read_header(file_, next_start_, signature_, context_));
  if (next_start_ % 8 != 0) {
    context_.findings.add(Diagnostic(InstrReason::NextHeaderUnaligned)
                              .at(Section::Header, part.range(Section::Header))
                              .with("profile", uint64_t{context_.info.parts.size() + 1}));
  }
  TRY(part.check_whole());
  const size_t earlier_ids = binary_ids_.size();
  TRY(read_binary_ids(part.cursor(Section::BinaryIds), Section::BinaryIds,
                      id_padding_of(part.version()), binary_ids_));
  if (has_only_counters(part)) {
    const auto ids = std::span(binary_ids_).subspan(earlier_ids);
    if (context_.record_source != nullptr)
      part.external_records = TRY(context_.record_source->records_for(part, ids));
    if (part.external_records == nullptr) return fail(needs_correlation(part, ids));
  }
  TRY(expansion_.admit_names(part));
  return part;
}

Result<RunData> PartWalk::finish_part(const Part& part, const Program& program,
                                      const NameTable& names) {
  TRY(expansion_.admit_records(part, program));
  RunData run;
  TRY(read_value_data(part, program, names, context_.findings, run.values));
  run.scan = scan_counters(part, program, names, context_.findings);
  note_unusual_layout(part, program, context_.findings);
  warn_of_undescribed_counts(part, context_.findings);

  const uint64_t end = run.values.end;
  context_.info.parts.push_back(
      {{part.start(), end - part.start()}, part.version(), part.flags, program.names.size()});
  context_.info.has_compressed_names |= begins_with_compressed_names(part);
  next_start_ = next_part_start(file_, end);
  judge_zeros_after(part, program, {end, next_start_ - end}, context_);
  if (at_end()) note_appended_profiles(context_);
  return run;
}

}  // namespace proflens::raw
