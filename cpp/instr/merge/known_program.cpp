#include "instr/merge/known_program.hpp"

#include <algorithm>

#include "base/bytes/simd.hpp"
#include "instr/formats/raw/counters.hpp"

namespace proflens {
namespace {

PROFLENS_WIDEST_SIMD void add_words(uint64_t* __restrict sums, const uint8_t* __restrict words,
                                    size_t count) {
  for (size_t i = 0; i < count; ++i) sums[i] += load<uint64_t>(words + 8 * i);
}

}  // namespace

KnownProgram::KnownProgram(const raw::Part& part, raw::Program program, const NameTable& names,
                           const Threads& threads)
    : first_(part),
      program_(std::move(program)),
      threads_(threads.for_functions(program_.names.size())),
      identity_(program_, names) {
  if (part.has(flags::kIr)) return;
  const raw::Records records(part);
  for (size_t index = 0; index < records.size(); ++index)
    hashes_.add(names, program_.names[index], records[index].hash);
}

void KnownProgram::add_first(const CheckedRun& run, uint64_t weight, bool is_kept,
                             RecordStore& store) {
  const auto add_counters = [&] {
    add_record_by_record(run.part, weight, store);
    if (is_kept) keep();
  };
  RunValues::Leftovers leftovers;
  const auto add_values = [&] {
    leftovers = values_.emplace(run, program_).add(run, weight, store.names());
  };
  threads_.both(add_counters, add_values);
  RunValues::add_to_store(leftovers, records_, store);
}

void KnownProgram::add_further(const CheckedRun& run, uint64_t weight, RecordStore& store) {
  if (!add_whole_sections(run, weight, store)) add_record_by_record(run.part, weight, store);
  RunValues::add_to_store(values_->add(run, weight, store.names()), records_, store);
}

void KnownProgram::add_record_by_record(const raw::Part& part, uint64_t weight,
                                        RecordStore& store) {
  const raw::Records records(part);
  const raw::Counters counters(part, records);
  records_.reserve(records.size());
  store.reserve(records.size(), static_cast<size_t>(program_.owned_counters),
                static_cast<size_t>(program_.site_count));
  for (size_t index = 0; index < records.size(); ++index) {
    const raw::Record record = records[index];
    if (index == records_.size()) {
      const Shape shape{counters.count_of(record), record.bitmap_size, record.site_counts};
      records_.push_back(store.find_or_add(program_.names[index], record.hash, shape));
    }
    store.add_counters(records_[index], weight,
                       [&](uint32_t i) { return counters.get(record, i); });
    if (record.bitmap_size > 0) store.add_bitmap(records_[index], counters.bitmap_of(record));
  }
}

bool KnownProgram::add_whole_sections(const CheckedRun& run, uint64_t weight, RecordStore& store) {
  const raw::Part& part = run.part;
  const uint64_t bound = saturating_multiply(run.data.scan.bound, weight);
  if (!program_.has_aligned_counters || bound == UINT64_MAX) return false;
  if (saturating_add(sum_bound_, bound) == UINT64_MAX) flush(store);
  sum_bound_ += bound;

  // Timestamps and bytes that no record owns are summed too, and never read.
  counter_sums_.resize(static_cast<size_t>(part.header[raw::NumCounters]));
  const uint8_t* const counters = part.bytes(Section::Counters).data();
  if (part.has(flags::kByteCoverage)) {
    for (size_t i = 0; i < counter_sums_.size(); ++i) {
      counter_sums_[i] += raw::count_of_coverage_byte(counters[i]) != 0 ? weight : 0;
    }
  } else if (weight == 1 && part.signature.order == ByteOrder::Little) {
    add_words(counter_sums_.data(), counters, counter_sums_.size());
  } else {
    for (size_t i = 0; i < counter_sums_.size(); ++i) {
      counter_sums_[i] += weight * load<uint64_t>(counters + 8 * i, part.signature.order);
    }
  }
  const Bytes bitmap = part.bytes(Section::Bitmap);
  bitmap_union_.resize(bitmap.size());
  std::ranges::transform(bitmap_union_, bitmap, bitmap_union_.begin(), std::bit_or<uint8_t>());
  return true;
}

void KnownProgram::flush(RecordStore& store) {
  threads_.both([&] { values_->flush(records_, store); }, [&] { flush_counters(store); });
}

void KnownProgram::flush_counters(RecordStore& store) {
  if (counter_sums_.empty()) return;
  const raw::Records records(first_);
  const int slot_bits = std::countr_zero(first_.counter_size());
  for (size_t index = 0; index < records.size(); ++index) {
    const raw::Record record = records[index];
    const uint64_t* const sums =
        counter_sums_.data() + (record.counter_offset >> slot_bits) + records.timestamp_slots();
    store.add_counters(records_[index], 1, [&](uint32_t i) { return sums[i]; });
    if (record.bitmap_size > 0) {
      store.add_bitmap(records_[index],
                       {bitmap_union_.data() + record.bitmap_offset, record.bitmap_size});
    }
  }
  counter_sums_.clear();
  bitmap_union_.clear();
  sum_bound_ = 0;
}

}  // namespace proflens
