#include "instr/formats/raw/expansion.hpp"

#include <algorithm>

#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/limits.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/formats/name_block.hpp"

namespace proflens::raw {

uint64_t most_name_bytes(uint64_t file_size) {
  return limits::kInflatedNameBytes + limits::kExpansion * file_size;
}

Result<> Expansion::admit_names(const Part& part) {
  name_bytes_ += plain_size_of_blocks(part.names_cursor()) +
                 plain_size_of_blocks(part.cursor(Section::VTableNames));
  const uint64_t limit = most_name_bytes(part.file.size());
  // The first part is left to the lower limit for one profile.
  if (part.start() == 0 || name_bytes_ <= limit) return {};
  return fail(Diagnostic(InstrReason::AppendedNamesTooLarge)
                  .at(Section::Names, part.range(Section::Names))
                  .with("limit", limit));
}

Result<> Expansion::admit_records(const Part& part, const Program& program) {
  const auto too_much = [&](Reason reason, uint64_t value, uint64_t bound) {
    return fail(
        Diagnostic(reason).at(Section::Data, part.range(Section::Data)).beyond(value, bound));
  };
  // Records of a weak symbol share counters.
  claimed_bytes_ += program.owned_counters * part.counter_size() + program.owned_bitmap_bytes;
  held_bytes_ += part.range(Section::Counters).length + part.range(Section::Bitmap).length;
  if (claimed_bytes_ > limits::kExpansionAllowance + limits::kExpansion * held_bytes_) {
    return too_much(InstrReason::RecordsOverlap, claimed_bytes_, held_bytes_);
  }
  // A stored site takes a byte at least, but continuous mode stores none.
  sites_ += program.site_count;
  if (sites_ > limits::kExpansionAllowance + part.file.size()) {
    return too_much(InstrReason::TooManyValueSites, sites_, part.file.size());
  }
  // Single bytes widen to words. In wasm, no vector can even be asked for 2 GiB of them.
  if (std::max(part.header[NumCounters], program.owned_counters) > PTRDIFF_MAX / sizeof(uint64_t)) {
    return fail(Diagnostic(FileReason::OutOfMemory).with("size", uint64_t{part.file.size()}));
  }
  return {};
}

}  // namespace proflens::raw
