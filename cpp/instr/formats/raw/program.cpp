#include "instr/formats/raw/program.hpp"

#include <utility>
#include "instr/catalogue/reasons.hpp"

namespace proflens::raw {
namespace {

[[gnu::cold]] Diagnostic describe_fault(const Part& part, const Records& records,
                                        const Record& record, size_t index, ByteRange range) {
  const RecordLayout& layout = records.layout();
  const auto at_field = [&](Reason reason, uint64_t offset, uint64_t length) -> Diagnostic {
    return Diagnostic(reason)
        .at(Section::Data, {range.offset + offset, length})
        .with("record", uint64_t{index});
  };
  const uint64_t pointer_size = part.signature.pointer_size();
  const uint64_t section_size = part.range(Section::Counters).length;
  const auto offset = static_cast<uint64_t>(record.counter_offset);

  if (record.counter_count <= records.timestamp_slots()) {
    return at_field(InstrReason::ZeroCounters, layout.num_counters, 4);
  }
  if (record.counter_offset < 0) {
    return at_field(InstrReason::CounterOffsetNegative, RecordLayout::kCounterPtr, pointer_size)
        .with("value", 0 - offset);
  }
  if (offset >= section_size) {
    return at_field(InstrReason::CounterOffsetOutOfBounds, RecordLayout::kCounterPtr, pointer_size)
        .beyond(offset, section_size);
  }
  if (const uint64_t room = (section_size - offset) / part.counter_size();
      record.counter_count > room) {
    return at_field(InstrReason::CounterRangeOverrun, layout.num_counters, 4)
        .beyond(record.counter_count, room);
  }
  return at_field(InstrReason::BitmapOutOfBounds, layout.bitmap_ptr, pointer_size)
      .with("bitmap_offset", std::to_string(record.bitmap_offset))
      .beyond(record.bitmap_size, part.range(Section::Bitmap).length);
}

bool fits(int64_t offset, uint64_t length, uint64_t section_size) {
  return offset >= 0 && static_cast<uint64_t>(offset) + length <= section_size;
}

Result<Program> join_records_to_names(const Part& part, NameReader& names) {
  const Records records(part);
  Program program;
  program.has_early_relative_pointers =
      records.has_relative_pointers() != part.record_sections().relative_pointers;

  TRY(names.read(part.cursor(Section::VTableNames), Section::VTableNames));
  program.vtable_names.assign(names.names().begin(), names.names().end());
  TRY(names.read(part.names_cursor(), Section::Names, records.size()));

  program.names.resize(records.size());
  NameReader::Block block;
  for (size_t index = 0; index < records.size(); ++index) {
    const Record record = records[index];
    const NameId name = program.names[index] = names.find(record.name_ref);
    if (!is_in_bounds(part, records, record)) [[unlikely]] {
      return fail(describe_fault(part, records, record, index, records.range_of(index))
                      .in_function(name == kNoName ? "" : names.table().text(name)));
    }
    if (name == kNoName) [[unlikely]] {
      return fail(Diagnostic(InstrReason::UnnamedRecord)
                      .at(Section::Data, {records.range_of(index).offset, 8})
                      .with("record", uint64_t{index})
                      .with_private("name_hash", Hex{record.name_ref}));
    }
    if (!names.is_in_block(name, block)) [[unlikely]] {
      block = names.block_of(name);
      program.unit_starts.push_back(static_cast<uint32_t>(index));
    }
    if (record.site_counts != SiteCounts{}) {
      program.site_owners.push_back({static_cast<uint32_t>(index), record.site_counts});
      program.site_count += total_of(record.site_counts);
    }
    program.has_aligned_counters &= (record.counter_offset & (part.counter_size() - 1)) == 0;
    program.owned_counters += record.counter_count;
    program.owned_bitmap_bytes += record.bitmap_size;
  }
  return program;
}

}  // namespace

bool is_in_bounds(const Part& part, const Records& records, const Record& record) {
  return record.counter_count > records.timestamp_slots() &&
         fits(record.counter_offset, record.counter_count * part.counter_size(),
              part.range(Section::Counters).length) &&
         fits(record.bitmap_offset, record.bitmap_size, part.range(Section::Bitmap).length);
}

Result<> check_record(const Part& part, const Records& records, const Record& record, size_t index,
                      ByteRange range) {
  if (is_in_bounds(part, records, record)) return {};
  return fail(describe_fault(part, records, record, index, range));
}

Result<Program> read_program(const Part& part, NameReader& names) {
  Result<Program> program = join_records_to_names(part, names);
  // A diagnostic's range counts in the raw file, where external records are not.
  if (!program && part.external_records != nullptr) program.error().range.reset();
  return program;
}

}  // namespace proflens::raw
