#include "instr/compare/overlap.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "instr/compare/summed_records.hpp"
#include "instr/explore/totals.hpp"

namespace proflens {
namespace {

constexpr size_t kEdges = 0;
constexpr size_t measure_of(ValueKind kind) { return 1 + size_t{kind}; }

void add_sums(const Profile& profile, const Function& function, Measures& sums) {
  sums[kEdges] += static_cast<double>(totals_of(profile, function).total);
  for (const ValueKind kind : kValueKinds) {
    for (const Site& site : profile.sites_of(function, kind)) {
      sums[measure_of(kind)] += static_cast<double>(total_of(profile.values_of(site)));
    }
  }
}

/// The two layers count the same run, so together they could overlap by 200%.
bool is_scored(const Profile& profile, const Function& function, Layer layer) {
  return !profile.has(flags::kIr) || layer_of(profile, function) == layer;
}

Measures sums_of(const Profile& profile, Layer layer) {
  Measures sums{};
  for (const Function& function : profile.functions) {
    if (is_scored(profile, function, layer)) add_sums(profile, function, sums);
  }
  return sums;
}

void score(OverlapFigures& figures, size_t measure, uint64_t base, uint64_t test) {
  const double base_sum = figures.base_sums[measure];
  const double test_sum = figures.test_sums[measure];
  if (base_sum < 1 || test_sum < 1) return;
  figures.overlapping.shares[measure] +=
      std::min(static_cast<double>(base) / base_sum, static_cast<double>(test) / test_sum);
}

void set_aside(const Measures& sums, const Measures& whole, OverlapPart& part) {
  ++part.entries;
  for (size_t measure = 0; measure < sums.size(); ++measure) {
    if (whole[measure] >= 1) part.shares[measure] += sums[measure] / whole[measure];
  }
}

using SiteValues = std::vector<ValueCount>;

/// What these records saw at one site, by value. Within a record, unknown targets stay apart: the
/// first record that has a value keeps all its counts of it, and later ones add to the first.
SiteValues values_at(const Profile& profile, std::span<const uint32_t> functions, ValueKind kind,
                     size_t site) {
  std::vector<std::pair<uint32_t, ValueCount>> seen;
  for (const uint32_t index : functions) {
    const auto sites = profile.sites_of(profile.functions[index], kind);
    if (site >= sites.size()) continue;
    for (const ValueCount& value : profile.values_of(sites[site])) seen.emplace_back(index, value);
  }
  std::ranges::stable_sort(seen, {}, [](const auto& one) { return one.second.value; });
  SiteValues values;
  size_t first = 0;
  uint32_t first_record = 0;
  for (const auto& [record, value] : seen) {
    if (values.empty() || values.back().value != value.value)
      std::tie(first, first_record) = std::pair(values.size(), record);
    if (record == first_record) {
      values.push_back(value);
    } else {
      values[first].count = saturating_add(values[first].count, value.count);
    }
  }
  return values;
}

/// What every record of the test profile with its name and hash is compared with.
struct BaseRecord {
  BaseRecord(const SummedRecords& records, const SummedRecord& record) : counters(record.counters) {
    const Profile& base = records.profile();
    for (const uint32_t source : record.functions) add_sums(base, base.functions[source], sums);
    for (const ValueKind kind : kValueKinds) {
      for (size_t site = 0; site < records.site_counts_of(record)[kind]; ++site)
        sites.push_back(values_at(base, record.functions, kind, site));
    }
  }

  std::span<const uint64_t> counters;
  Measures sums{};
  /// Of all kinds, in their order.
  std::vector<SiteValues> sites;
};

/// Calls `visit(measure, base count, test count)` for each count that both records have.
template <typename Visit>
void pair_counts(const BaseRecord& base, const Profile& test, uint32_t index, Visit visit) {
  const Function& function = test.functions[index];
  for (size_t i = 0; i < base.counters.size(); ++i) {
    visit(kEdges, base.counters[i], test.counters_of(function)[i]);
  }
  auto ours = base.sites.begin();
  for (const ValueKind kind : kValueKinds) {
    for (size_t site = 0; site < test.sites_of(function, kind).size(); ++site, ++ours) {
      auto next = ours->begin();
      for (const ValueCount& theirs : values_at(test, {&index, 1}, kind, site)) {
        next = std::ranges::lower_bound(next, ours->end(), theirs.value, {}, &ValueCount::value);
        if (next != ours->end() && next->value == theirs.value) {
          visit(measure_of(kind), (next++)->count, theirs.count);
        }
      }
    }
  }
}

/// Null if none of the namesakes has the function's hash and shape.
const SummedRecord* match_of(const Profile& test, const Function& function,
                             std::span<const SummedRecord> namesakes,
                             const SummedRecords& records) {
  const auto shape_of = [](const SummedRecord& record) {
    return std::pair<uint64_t, size_t>(record.hash, record.counters.size());
  };
  const std::pair<uint64_t, size_t> wanted(function.hash, function.counter_count);
  const auto found = std::ranges::lower_bound(namesakes, wanted, {}, shape_of);
  const bool fits = found != namesakes.end() && shape_of(*found) == wanted &&
                    records.site_counts_of(*found) == test.extras[function.extras].site_counts;
  return fits ? &*found : nullptr;
}

}  // namespace

Overlap overlap_of(const Profile& base, const Profile& test, const OverlapOptions& options) {
  Overlap overlap{{sums_of(base, options.layer), sums_of(test, options.layer)}};
  OverlapFigures& program = overlap.program;
  const SummedRecords records(base, std::nullopt);
  std::vector<std::optional<BaseRecord>> prepared(records.all().size());
  for (uint32_t index = 0; index < test.functions.size(); ++index) {
    const Function& function = test.functions[index];
    if (!is_scored(test, function, options.layer)) continue;
    OverlapFigures own;
    add_sums(test, function, own.test_sums);
    const auto namesakes = records.named(test.names.ref(function.name));
    const SummedRecord* const match = match_of(test, function, namesakes, records);
    if (namesakes.empty()) {
      set_aside(own.test_sums, program.test_sums, program.only_in_test);
    } else if (own.test_sums[kEdges] < 1) {
      ++program.overlapping.entries;
    } else if (match == nullptr) {
      set_aside(own.test_sums, program.test_sums, program.mismatched);
    } else {
      ++program.overlapping.entries;
      own.overlapping.entries = function.counter_count;
      std::optional<BaseRecord>& record = prepared[match - records.all().data()];
      if (!record) record.emplace(records, *match);
      own.base_sums = record->sums;
      pair_counts(*record, test, index, [&](size_t measure, uint64_t ours, uint64_t theirs) {
        score(program, measure, ours, theirs);
        score(own, measure, ours, theirs);
      });
      if (totals_of(test, function).max >= options.value_cutoff ||
          (!options.function.empty() && test.name_of(function).contains(options.function))) {
        overlap.functions.push_back({index, own});
      }
    }
  }
  return overlap;
}

}  // namespace proflens
