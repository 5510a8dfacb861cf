#include "instr/formats/raw/records.hpp"

namespace proflens::raw {

Records::Records(const Part& part, const RecordSections& sections)
    : data_(slice(sections.file, sections.data).data()),
      offset_(sections.data.offset),
      size_(static_cast<size_t>(part.record_count())),
      layout_(part.record_layout()),
      counters_delta_(sections.counters_delta),
      bitmap_delta_(sections.bitmap_delta),
      value_kinds_(static_cast<size_t>(std::clamp<uint64_t>(part.header[ValueKindLast] + 1,
                                                            part.layout->fewest_value_kinds,
                                                            part.layout->most_value_kinds))),
      timestamp_slots_(part.has(flags::kTemporal) ? static_cast<uint32_t>(8 / part.counter_size())
                                                  : 0),
      order_(part.signature.order),
      wide_(part.signature.pointer_size() == 8),
      relative_(sections.relative_pointers) {
  if (part.version() != kTransitionalVersion) return;
  // Read the wrong way, pointers can still be in bounds, but they no longer tile the section.
  const size_t adjoining_if_absolute = count_adjoining();
  relative_ = true;
  relative_ = count_adjoining() > adjoining_if_absolute;
}

size_t Records::count_adjoining() const {
  size_t adjoining = 0;
  uint64_t expected = 0;
  for (size_t index = 0; index < size_; ++index) {
    const Record record = (*this)[index];
    const auto offset = static_cast<uint64_t>(record.counter_offset);
    if (offset == expected) ++adjoining;
    expected = offset + 8 * uint64_t{record.counter_count};
  }
  return adjoining;
}

}  // namespace proflens::raw
