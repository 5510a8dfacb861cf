#include "instr/formats/indexed/summary_check.hpp"

#include <array>
#include "instr/catalogue/reasons.hpp"

namespace proflens::indexed {
namespace {

Result<> compare(const Summary& stored, const Summary& found, ByteRange range) {
  struct Figure {
    const char* name;
    uint64_t Summary::* field;
  };
  constexpr Figure kFigures[] = {{"number of functions", &Summary::functions},
                                 {"number of counters", &Summary::counters},
                                 {"total count", &Summary::total_count},
                                 {"largest count", &Summary::max_count}};
  for (const auto& [name, field] : kFigures) {
    if (stored.*field == found.*field) continue;
    return fail(Diagnostic(InstrReason::SummaryDiffers)
                    .at(Section::Summary, range)
                    .with("field", name)
                    .with("value", Count{stored.*field})
                    .with("found", Count{found.*field}));
  }
  return {};
}

}  // namespace

Result<> check_summaries(const Header& header, const Profile& profile) {
  const std::vector<Summary>& stored = profile.stored_summaries;
  // Every release writes cutoffs. A summary without them is a script's placeholder.
  if (stored.empty() || stored[0].cutoffs.empty()) return {};
  std::array<SummaryBuilder, 2> by_hash_bit;
  for (const Function& function : profile.functions) {
    by_hash_bit[function.hash >> kContextSensitiveHashBit & 1].add(profile.counters_of(function));
  }
  const std::array found = {by_hash_bit[0].finish({}), by_hash_bit[1].finish({})};
  const uint64_t start = header_size(header.version);
  const ByteRange range{start, header.records_start() - start};
  Result<> verdict = compare(stored[0], found[0], range);
  if (verdict && stored.size() > 1) verdict = compare(stored[1], found[1], range);
  if (verdict) return {};

  // Releases differ in what they make of markers, and before 9 they had one summary for all.
  const auto is_marker = [](uint64_t count) { return count > kLargestCount; };
  if (std::ranges::any_of(profile.counters, is_marker)) return {};
  const Summary together{.functions = found[0].functions + found[1].functions,
                         .counters = found[0].counters + found[1].counters,
                         .max_count = std::max(found[0].max_count, found[1].max_count),
                         .total_count = found[0].total_count + found[1].total_count};
  if (stored.size() == 1 && stored[0].functions == together.functions)
    return compare(stored[0], together, range);
  return verdict;
}

}  // namespace proflens::indexed
