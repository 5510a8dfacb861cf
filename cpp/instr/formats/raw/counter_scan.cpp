#include "instr/formats/raw/counter_scan.hpp"

#include "base/bytes/simd.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/formats/raw/counters.hpp"

namespace proflens::raw {
namespace {

/// The total may have wrapped.
PROFLENS_WIDEST_SIMD CounterScan scan_words(const uint8_t* words, size_t count) {
  uint64_t total = 0;
  uint64_t bits = 0;
  for (size_t i = 0; i < count; ++i) {
    const auto word = load<uint64_t>(words + 8 * i);
    total += word;
    bits |= word;
  }
  return {total, bits};
}

CounterScan scan_records(const Part& part, const Program& program, const NameTable& names,
                         Findings& findings) {
  const Records records(part);
  const Counters counters(part, records);
  CounterScan scan;
  for (size_t index = 0; index < records.size(); ++index) {
    const Record record = records[index];
    bool is_reported = false;
    for (uint32_t i = 0; i < counters.count_of(record); ++i) {
      const uint64_t count = counters.get(record, i);
      scan.total = saturating_add(scan.total, count);
      scan.bound |= count;
      if (count <= kLargestPlausibleCount || std::exchange(is_reported, true)) continue;
      const uint64_t offset = part.range(Section::Counters).offset + record.counter_offset +
                              8 * (uint64_t{i} + records.timestamp_slots());
      findings.add(Diagnostic(InstrReason::ImplausibleCounter)
                       .at(Section::Counters, {offset, 8})
                       .in_function(names.text(program.names[index]))
                       .with("counter", uint64_t{i})
                       .with("value", Count{count})
                       .with("bound", Count{kLargestPlausibleCount}));
    }
  }
  return scan;
}

}  // namespace

CounterScan scan_counters(const Part& part, const Program& program, const NameTable& names,
                          Findings& findings) {
  if (program.has_aligned_counters && part.signature.order == ByteOrder::Little &&
      !part.has(flags::kByteCoverage | flags::kTemporal)) {
    const auto count = static_cast<size_t>(part.header[NumCounters]);
    const CounterScan scan = scan_words(part.bytes(Section::Counters).data(), count);
    if (scan.bound < kLargestPlausibleCount &&
        saturating_multiply(scan.bound, count) < UINT64_MAX) {
      return scan;
    }
  }
  return scan_records(part, program, names, findings);
}

}  // namespace proflens::raw
