#include "instr/merge/run_values.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <utility>

namespace proflens {

/// Finds the functions of one run through the addresses of the program's first.
class RunValues::Callees {
 public:
  Callees(const raw::FunctionAddresses& first, const CheckedRun& run)
      : first_(first),
        records_(run.part),
        slide_(run.relocation.slide),
        is_outlier_(records_.size()) {
    for (const uint32_t record : run.relocation.outliers) {
      is_outlier_[record] = true;
      const uint64_t address = records_.address_of(record);
      if (address == 0) continue;
      outliers_.try_emplace(address, record);
      lowest_outlier_ = std::min(lowest_outlier_, address);
      highest_outlier_ = std::max(highest_outlier_, address);
    }
  }

  /// Whether the first run's `record`, slid to this address, is what the address means here.
  bool has_slid_to(uint32_t record, uint64_t address) const {
    const bool may_be_outlier = address >= lowest_outlier_ && address <= highest_outlier_;
    return address != 0 && !is_outlier_[record] && !(may_be_outlier && outliers_.contains(address));
  }

  std::optional<uint32_t> record_at(uint64_t address) {
    if (address == 0) return std::nullopt;
    const auto slid = first_.record_at(address - slide_);
    if (slid && is_outlier_[*slid]) [[unlikely]] {
      // It may hide a function that was folded with it and did slide.
      if (!exact_) exact_.emplace(records_);
      return exact_->record_at(address);
    }
    const auto outlier = outliers_.find(address);
    if (outlier == outliers_.end()) return slid;
    return std::min(outlier->second, slid.value_or(UINT32_MAX));
  }

 private:
  const raw::FunctionAddresses& first_;
  raw::Records records_;
  uint64_t slide_;
  std::vector<bool> is_outlier_;
  ankerl::unordered_dense::map<uint64_t, uint32_t> outliers_;
  uint64_t lowest_outlier_ = UINT64_MAX;
  uint64_t highest_outlier_ = 0;
  std::optional<raw::FunctionAddresses> exact_;
};

RunValues::RunValues(const CheckedRun& first_run, const raw::Program& program) : program_(program) {
  for (const raw::SiteOwner& owner : program.site_owners) {
    has_call_sites_ |= owner.site_counts[IndirectCall] > 0;
  }
  first_sums_.assign(static_cast<size_t>(program.site_count), kNone);
  if (has_call_sites_) addresses_ = raw::FunctionAddresses(raw::Records(first_run.part));
}

/// Nothing if the key is no function's address, or the site has too many values for a list.
RunValues::Sum* RunValues::sum_for(size_t site, ValueKind kind, uint64_t key) {
  constexpr int kLongestList = 48;
  int length = 0;
  for (uint32_t at = first_sums_[site]; at != kNone; at = sums_[at].next, ++length) {
    if (sums_[at].key == key) return &sums_[at];
  }
  const auto callee = kind == IndirectCall ? addresses_.record_at(key) : kNone;
  if (!callee || length == kLongestList) return nullptr;
  sums_.push_back({key, 0, first_sums_[site], *callee});
  first_sums_[site] = static_cast<uint32_t>(sums_.size() - 1);
  return &sums_.back();
}

RunValues::Leftovers RunValues::add(const CheckedRun& run, uint64_t weight,
                                    const NameTable& names) {
  Leftovers leftovers;
  if (run.data.values.blocks.empty()) return leftovers;
  Callees callees(addresses_, run);
  const raw::VTableAddresses vtables(run.part);
  size_t first_site = 0;
  for (size_t index = 0; index < run.data.values.blocks.size(); ++index) {
    const raw::SiteOwner& owner = program_.site_owners[index];
    const auto leave_over = [&](ValueKind kind, uint32_t site, ValueCount value) {
      if (kind == IndirectCall) {
        const auto callee = callees.record_at(value.value);
        value.value = callee ? names.ref(program_.names[*callee]) : 0;
      }
      if (kind == VTable) value.value = vtables.name_ref_at(value.value);
      value.count = saturating_multiply(value.count, weight);
      leftovers.push_back({value, owner.record, site, kind});
    };
    run.data.values.blocks[index].for_each_value([&](ValueKind kind, uint32_t site,
                                                     ValueCount value) {
      // A count of 0 would not show that the value was seen.
      if (kind == VTable || value.count == 0) return leave_over(kind, site, value);
      const bool is_call = kind == IndirectCall;
      Sum* const sum = sum_for(first_site + site + (is_call ? 0 : owner.site_counts[IndirectCall]),
                               kind, value.value - (is_call ? run.relocation.slide : 0));
      if (sum == nullptr || (is_call && !callees.has_slid_to(sum->callee, value.value))) {
        return leave_over(kind, site, value);
      }
      sum->count = saturating_add(sum->count, saturating_multiply(value.count, weight));
    });
    first_site += static_cast<size_t>(total_of(owner.site_counts));
  }
  return leftovers;
}

void RunValues::add_to_store(const Leftovers& leftovers, std::span<const RecordId> records,
                             RecordStore& store) {
  for (size_t at = 0; at < leftovers.size(); ++at) {
    const auto [value, record, site, kind] = leftovers[at];
    store.values().add(store.first_site(records[record], kind) + site, kind, value, 1);
    // Two of the program's records can be one in the store, and each counts as an input.
    if (at + 1 == leftovers.size() || leftovers[at + 1].record != record)
      store.values().end_input();
  }
}

void RunValues::flush(std::span<const RecordId> records, RecordStore& store) {
  if (sums_.empty()) return;
  // In a loop of their own, the cache misses of these look-ups overlap.
  for (Sum& sum : sums_) {
    if (sum.callee != kNone) sum.key = store.names().ref(program_.names[sum.callee]);
  }
  store.values().reserve(sums_.size());
  auto first = first_sums_.begin();
  for (const raw::SiteOwner& owner : program_.site_owners) {
    const size_t store_site = store.first_site(records[owner.record], IndirectCall);
    for (size_t site = 0; site < total_of(owner.site_counts); ++site) {
      for (uint32_t at = std::exchange(*first++, kNone); at != kNone; at = sums_[at].next) {
        const Sum& sum = sums_[at];
        const ValueKind kind = sum.callee != kNone ? IndirectCall : MemorySize;
        if (sum.count > 0) store.values().add(store_site + site, kind, {sum.key, sum.count}, 1);
      }
    }
  }
  store.values().end_input();
  sums_.clear();
}

}  // namespace proflens
