#include <algorithm>
#include <utility>

#include "base/diagnostics/file_reasons.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/doctor/causes/causes.hpp"

namespace proflens::causes {
namespace {

/// Storage loses whole sectors.
constexpr uint64_t kSector = 512;

/// A visible run starts early where the last stored word has zeros for its upper bytes.
uint64_t first_unstored_byte(uint64_t run_start) {
  const uint64_t to_sector = (kSector - run_start % kSector) % kSector;
  return to_sector < 8 ? run_start + to_sector : run_start;
}

/// The runs that reach the end of the file or have at least this length.
std::vector<ByteRange> zero_runs(Bytes content, uint64_t shortest) {
  std::vector<ByteRange> runs;
  const std::string_view text = as_text(content);
  for (size_t start = text.find('\0'); start != text.npos;) {
    const size_t end = std::min(text.find_first_not_of('\0', start), text.size());
    if (end - start >= shortest || end == text.size()) runs.push_back({start, end - start});
    start = text.find('\0', end);
  }
  return runs;
}

/// Text has no zeros of its own, so every run is a hole, and a long one tells how it came there.
Verdict zeros_in_text(const Reading& reading) {
  constexpr uint64_t kTellingBytes = 16;
  const Bytes content = reading.content;
  std::vector<ByteRange> runs = zero_runs(content, 1);
  if (runs.empty()) return std::nullopt;
  const ByteRange longest = std::ranges::max(runs, {}, &ByteRange::length);
  Diagnostic cause = longest.length < kTellingBytes ? *reading.fault
                                                    : Diagnostic(InstrReason::ZeroedRange)
                                                          .at(Section::Records, longest)
                                                          .with("run_start", longest.offset);
  const uint64_t end = runs.back().end() == content.size() ? runs.back().offset : content.size();
  if (end < content.size()) runs.pop_back();
  return Diagnosis{std::move(cause), {.pieces = {{0, end}}, .holes = std::move(runs)}};
}

/// Zeros that lie wholly among the counters of an indexed file show only in its total.
Verdict zeroed_counters(const Reading& reading) {
  const auto count = [&](std::string_view name) {
    return std::get<Count>(reading.fault->find_fact(name)->value).value;
  };
  std::vector<ByteRange> runs = zero_runs(reading.content, kSector);
  std::erase_if(runs, [&](ByteRange run) {
    return run.length < kSector || reading.section_at(run.offset) != Section::Records;
  });
  if (runs.empty() || count("found") > count("value")) return std::nullopt;
  const ByteRange longest = std::ranges::max(runs, {}, &ByteRange::length);
  return Diagnosis{Diagnostic(InstrReason::ZeroedCounters).at(Section::Records, longest),
                   {.pieces = {{0, reading.content.size()}}, .holes = std::move(runs)}};
}

/// The bytes that no writer leaves zero for long, given where the reader stopped.
std::vector<ByteRange> telling_ranges(const Reading& reading) {
  std::vector<ByteRange> ranges;
  // Bytes after a whole profile are no field of it.
  if (reading.stopped_by(InstrReason::TrailingBytes)) return ranges;
  if (reading.fault && reading.fault->range) ranges.push_back(*reading.fault->range);
  if (const auto part = reading.suspect_part()) {
    // Each of these can end in a few zeros, or a record in a few dozen.
    const auto add_inside = [&](Section section, uint64_t margin) {
      const ByteRange range = part->range(section);
      if (range.length > margin) ranges.push_back({range.offset, range.length - margin});
    };
    add_inside(Section::Data, part->record_layout().stride);
    add_inside(Section::Names, 4);
    if (part->header[raw::ValueKindLast] + 1 < part->layout->fewest_value_kinds) {
      ranges.push_back(part->range(raw::ValueKindLast));
    }
  } else if (const auto header = reading.indexed_header()) {
    ranges.push_back({header->fields[indexed::HashOffset], 8});
  }
  return ranges;
}

/// Whether the run covers a field that cannot be 0, and not just the upper bytes of one.
bool is_fatal(ByteRange run, ByteRange range) {
  constexpr uint64_t kUpperBytes = 7;
  if (run.offset <= range.offset) return run.overlaps(range) && run.length >= 16;
  return range.end() > run.offset + kUpperBytes && run.length >= 16;
}

}  // namespace

uint64_t trusted_end(Bytes cut_file) {
  const uint64_t size = cut_file.size();
  const size_t run_start = as_text(cut_file).find_last_not_of('\0') + 1;
  const uint64_t sector = (run_start + kSector - 1) / kSector * kSector;
  if (sector + kSector > size) return size;
  if (sector - run_start < 8) return sector;
  return size % kSector == 0 && size - run_start >= raw::kSmallestPage ? run_start : size;
}

Verdict all_zeros(const Reading& reading) {
  if (reading.content.empty() || !is_all_zeros(reading.content)) return std::nullopt;
  return Diagnosis{about_file(InstrReason::AllZeros, reading.content, reading.content.size())};
}

Verdict zeroed_range(const Reading& reading) {
  const uint64_t size = reading.content.size();
  if (!reading.info.format) {
    const uint64_t zeros =
        std::min<uint64_t>(as_text(reading.content).find_first_not_of('\0'), size);
    if (zeros < kSector) return std::nullopt;
    return Diagnosis{Diagnostic(InstrReason::ZeroedRange)
                         .at(Section::Header, {0, zeros})
                         .with("run_start", uint64_t{0})};
  }
  if (reading.info.format == Format::Text) return zeros_in_text(reading);
  if (reading.stopped_by(InstrReason::SummaryDiffers)) return zeroed_counters(reading);
  const std::vector<ByteRange> telling = telling_ranges(reading);
  std::vector<ByteRange> runs = zero_runs(reading.content, kSector);
  const auto fatal = std::ranges::find_if(runs, [&](ByteRange run) {
    return std::ranges::any_of(telling, [&](ByteRange range) { return is_fatal(run, range); });
  });
  if (fatal == runs.end()) return std::nullopt;
  // A cut file may well end in counters of 0, or in a record's empty fields.
  const bool is_tail = fatal->end() == size;
  if (is_tail && reading.stopped_by(FileReason::Truncated) && fatal->length < kSector)
    return std::nullopt;

  const uint64_t run_start = fatal->offset;
  const uint64_t start = first_unstored_byte(run_start);
  // An indexed file has long runs of zeros of its own, into which a damaged offset can point.
  const bool is_in_doubt =
      reading.info.format == Format::Indexed && !is_tail && start % kSector != 0;
  Diagnostic cause =
      probable_if(is_in_doubt, Diagnostic(InstrReason::ZeroedRange)
                                   .at(reading.section_at(start), {start, fatal->end() - start})
                                   .with("run_start", run_start));
  if (is_tail) return Diagnosis{std::move(cause), {.pieces = {{0, start}}}};
  // Where one stretch is known to be lost, no other run of that length can pass for counts.
  std::erase_if(runs, [](ByteRange run) { return run.length < kSector; });
  return Diagnosis{std::move(cause), {.pieces = {{0, size}}, .holes = std::move(runs)}};
}

}  // namespace proflens::causes
