#include "instr/compare/overlap.hpp"

#include <algorithm>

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

Measures sums_of(const Profile& profile, Layer layer) {
  Measures sums{};
  for (const Function& function : profile.functions) {
    if (!profile.has(flags::kIr) || layer_of(profile, function) == layer)
      add_sums(profile, function, sums);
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

/// What these records saw at one site, by value. Within a record, unknown targets stay apart.
std::vector<ValueCount> values_at(const Profile& profile, std::span<const uint32_t> functions,
                                  ValueKind kind, size_t site) {
  std::vector<ValueCount> values;
  for (const uint32_t index : functions) {
    const auto sites = profile.sites_of(profile.functions[index], kind);
    if (site >= sites.size()) continue;
    const size_t earlier = values.size();
    for (const ValueCount& seen : profile.values_of(sites[site])) {
      const auto known = std::span(values).first(earlier);
      const auto same = std::ranges::find(known, seen.value, &ValueCount::value);
      if (same == known.end()) {
        values.push_back(seen);
      } else {
        same->count = saturating_add(same->count, seen.count);
      }
    }
  }
  std::ranges::stable_sort(values, {}, &ValueCount::value);
  return values;
}

/// Calls `visit(measure, base count, test count)` for each count that both records have.
template <typename Visit>
void pair_counts(const Profile& base, const SummedRecord& record, const Profile& test,
                 uint32_t index, Visit visit) {
  const Function& function = test.functions[index];
  for (size_t i = 0; i < record.counters.size(); ++i) {
    visit(kEdges, record.counters[i], test.counters_of(function)[i]);
  }
  for (const ValueKind kind : kValueKinds) {
    for (size_t site = 0; site < test.sites_of(function, kind).size(); ++site) {
      const std::vector<ValueCount> ours = values_at(base, record.functions, kind, site);
      auto next = ours.begin();
      for (const ValueCount& theirs : values_at(test, {&index, 1}, kind, site)) {
        while (next != ours.end() && next->value < theirs.value) ++next;
        if (next != ours.end() && next->value == theirs.value) {
          visit(measure_of(kind), (next++)->count, theirs.count);
        }
      }
    }
  }
}

}  // namespace

Overlap overlap_of(const Profile& base, const Profile& test, const OverlapOptions& options) {
  Overlap overlap{{sums_of(base, options.layer), sums_of(test, options.layer)}};
  OverlapFigures& program = overlap.program;
  const SummedRecords records(base, std::nullopt);
  for (uint32_t index = 0; index < test.functions.size(); ++index) {
    const Function& function = test.functions[index];
    OverlapFigures own;
    add_sums(test, function, own.test_sums);
    const auto namesakes = records.named(test.names.ref(function.name));
    const auto match = std::ranges::find_if(namesakes, [&](const SummedRecord& record) {
      return record.hash == function.hash && record.counters.size() == function.counter_count &&
             records.site_counts_of(record) == test.extras[function.extras].site_counts;
    });
    if (namesakes.empty()) {
      set_aside(own.test_sums, program.test_sums, program.only_in_test);
    } else if (own.test_sums[kEdges] < 1) {
      ++program.overlapping.entries;
    } else if (match == namesakes.end()) {
      set_aside(own.test_sums, program.test_sums, program.mismatched);
    } else {
      ++program.overlapping.entries;
      own.overlapping.entries = function.counter_count;
      for (const uint32_t source : match->functions)
        add_sums(base, base.functions[source], own.base_sums);
      pair_counts(base, *match, test, index, [&](size_t measure, uint64_t ours, uint64_t theirs) {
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
