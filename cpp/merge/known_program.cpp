#include "merge/known_program.hpp"

#include <algorithm>

#include "bytes/simd.hpp"
#include "formats/raw/counters.hpp"

namespace proflens {
namespace {

PROFLENS_WIDEST_SIMD void add_words(uint64_t* __restrict sums, const uint8_t* __restrict words,
                                    size_t count) {
  for (size_t i = 0; i < count; ++i) sums[i] += load<uint64_t>(words + 8 * i);
}

/// Finds the functions of one run through the addresses of the program's first.
class Callees {
 public:
  Callees(const raw::FunctionAddresses& first, const CheckedRun& run)
      : first_(first),
        records_(run.part),
        slide_(run.relocation.slide),
        is_stray_(records_.size()) {
    for (const uint32_t record : run.relocation.strays) {
      is_stray_[record] = true;
      strays_.try_emplace(records_.address_of(record), record);
    }
  }

  std::optional<uint32_t> record_at(uint64_t address) {
    if (address == 0) return std::nullopt;
    const auto slid = first_.record_at(address - slide_);
    if (slid && is_stray_[*slid]) [[unlikely]] {
      // It may hide a function that was folded with it and did slide.
      if (!exact_) exact_.emplace(records_);
      return exact_->record_at(address);
    }
    const auto stray = strays_.find(address);
    if (stray == strays_.end()) return slid;
    return std::min(stray->second, slid.value_or(UINT32_MAX));
  }

 private:
  const raw::FunctionAddresses& first_;
  raw::Records records_;
  uint64_t slide_;
  std::vector<bool> is_stray_;
  ankerl::unordered_dense::map<uint64_t, uint32_t> strays_;
  std::optional<raw::FunctionAddresses> exact_;
};

}  // namespace

void KnownProgram::add(const CheckedRun& run, uint64_t weight, RecordStore& store) {
  const bool is_first = records_.empty();
  if (is_first) {
    has_call_sites_ = std::ranges::any_of(program_.site_owners, [](const raw::SiteOwner& owner) {
      return owner.site_counts[IndirectCall] > 0;
    });
    addresses_ =
        has_call_sites_ ? raw::FunctionAddresses(raw::Records(run.part)) : raw::FunctionAddresses();
  }
  if (is_first || !add_whole_sections(run, weight, store)) {
    add_record_by_record(run.part, weight, store);
  }
  if (!run.values.blocks.empty()) add_values(run, weight, store);
}

void KnownProgram::add_record_by_record(const raw::Part& part, uint64_t weight,
                                        RecordStore& store) {
  const raw::Records records(part);
  const raw::Counters counters(part, records);
  records_.reserve(records.size());
  store.reserve(records.size(), static_cast<size_t>(part.header[raw::NumCounters]));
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
  const uint64_t bound = saturating_multiply(run.scan.bound, weight);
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

void KnownProgram::add_values(const CheckedRun& run, uint64_t weight, RecordStore& store) {
  Callees callees(*addresses_, run);
  const raw::VTableAddresses vtables(run.part);
  for (size_t index = 0; index < run.values.blocks.size(); ++index) {
    const RecordId owner = records_[program_.site_owners[index].record];
    run.values.blocks[index].for_each_value([&](ValueKind kind, uint32_t site, ValueCount value) {
      if (kind == IndirectCall) {
        const auto callee = callees.record_at(value.value);
        value.value = callee ? store.names().ref(program_.names[*callee]) : 0;
      }
      if (kind == VTable) value.value = vtables.name_ref_at(value.value);
      store.values().add(store.first_site(owner, kind) + site, kind, value, weight);
    });
    store.values().end_input();
  }
}

}  // namespace proflens
