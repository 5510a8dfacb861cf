#include <algorithm>

#include "base/diagnostics/file_reasons.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/doctor/causes/causes.hpp"
#include "instr/doctor/name_recovery.hpp"

namespace proflens::causes {

Verdict second_header(const Reading& reading) {
  const auto part = reading.is_sound() ? std::nullopt : reading.suspect_part();
  if (!part) return std::nullopt;
  const Bytes content = reading.content;
  const uint64_t second = find_magic(content, part->start() + 1);
  if (!part_at(content, second)) return std::nullopt;
  // The value data has no stored size: there, the header must be what stopped the reader.
  if (second >= part->value_data_start) {
    const Reading before = read_strictly(slice(content, {0, second}));
    if (!before.stopped_by(FileReason::Truncated)) return std::nullopt;
  }

  // If the first profile got as far as its names, a wrong size would lead into the next one too.
  const bool has_names = find_names(*part).value_or(second) < second;
  Diagnosis diagnosis{
      probable_if(has_names, Diagnostic(InstrReason::HeaderInsideProfile)
                                 .at(part->section_at(second), {second, kPreambleBytes})
                                 .with("second_header", second)),
      {.pieces = {{0, second}}}};
  // Pieces of two runs can line up, so what follows counts only if nothing is left over.
  if (read_strictly(slice_from(content, second)).is_sound()) {
    diagnosis.intact.pieces.push_back({second, content.size() - second});
  }
  return diagnosis;
}

Verdict inserted_pages(const Reading& reading) {
  // The C library writes a page at a time, so another process's bytes come in whole pages.
  const auto part = reading.is_sound() ? std::nullopt : reading.suspect_part();
  if (!part || !part->check_whole()) return std::nullopt;
  const uint64_t declared = part->range(Section::Names).offset;
  const uint64_t next_header = find_magic(reading.content, part->start() + 1);
  for (uint64_t offset = declared;
       offset < std::min(next_header, 2 * declared + raw::kSmallestPage);
       offset += raw::kSmallestPage) {
    if (!names_begin_at(*part, offset)) continue;
    if (offset == declared) break;
    return Diagnosis{Diagnostic(InstrReason::PagesInserted)
                         .at(Section::Names, {declared, 1})
                         .with("displacement", offset - declared)};
  }
  return std::nullopt;
}

bool is_headless_run(Bytes bytes, const raw::Part& part) {
  // Counters and addresses differ between runs, but the names do not.
  constexpr uint64_t kCompared = 16;
  const Bytes names = part.clipped_to_file().bytes(Section::Names);
  if (names.size() < kCompared || part.header[raw::NumData] == 0) return false;
  return as_text(bytes).contains(as_text(names.last(kCompared)));
}

}  // namespace proflens::causes
