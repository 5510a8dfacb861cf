#include "program/correlation/methods.hpp"
#include "program/correlation/reasons.hpp"

namespace proflens::program {
namespace {

/// Unlike those in a run, its pointers are addresses.
FunctionRecord decode(const uint8_t* at, const raw::Part& run) {
  const raw::RecordLayout& layout = run.record_layout();
  const ByteOrder order = run.signature.order;
  FunctionRecord record{.name_ref = load<uint64_t>(at + raw::RecordLayout::kNameRef, order),
                        .hash = load<uint64_t>(at + raw::RecordLayout::kFuncHash, order),
                        .counters_address = run.load_pointer(at + raw::RecordLayout::kCounterPtr),
                        .counter_count = load<uint32_t>(at + layout.num_counters, order)};
  if (layout.num_bitmap_bytes != 0) {
    record.bitmap_address = run.load_pointer(at + layout.bitmap_ptr);
    record.bitmap_size = load<uint32_t>(at + layout.num_bitmap_bytes, order);
  }
  return record;
}

}  // namespace

Result<> add_from_sections(const Image& image, ByteSource& file, const raw::Part& run,
                           RecordTable& table) {
  // The program does not say which layout it has.
  const size_t stride = run.record_layout().stride;
  for (const Content& records : TRY(contents_of(image, file, kCorrelationRecords))) {
    if (records.bytes.size() % stride != 0) {
      return fail(Diagnostic(CorrelationReason::OtherRecordSize)
                      .with("version", uint64_t{run.version()})
                      .beyond(records.bytes.size(), stride));
    }
    for (size_t offset = 0; offset < records.bytes.size(); offset += stride) {
      const FunctionRecord record = decode(&records.bytes[offset], run);
      if (table.lacks(record.counters_address)) table.add(record);
    }
  }
  if (table.empty()) return {};
  for (const Content& names : TRY(contents_of(image, file, kCorrelationNames)))
    table.add_names(as_text(names.bytes));
  return {};
}

}  // namespace proflens::program
