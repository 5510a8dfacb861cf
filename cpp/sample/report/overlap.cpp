#include "sample/report/overlap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <vector>

#include "base/bytes/numbers.hpp"
#include "base/escape.hpp"
#include "sample/compare/overlap.hpp"
#include "sample/report/columns.hpp"

namespace proflens::sample {
namespace {

std::string percent(double share, int decimals = 3) {
  return fmt::format("{:.{}f}%", 100 * share, decimals);
}

void write_shared(std::string_view title, std::string_view things, const Shared& shared,
                  Sink& out) {
  out << "  " << title << " overlap: " << percent(shared.share()) << "\n"
      << "    overlap " << things << ": " << shared.both << "\n"
      << "    " << things << " unique in base profile: " << shared.only_base << "\n"
      << "    " << things << " unique in test profile: " << shared.only_test << "\n";
}

void write_functions(const ProfilePair& profiles, Overlap overlap, const OverlapRows& rows,
                     Sink& out) {
  std::erase_if(overlap.by_function, [&](const FunctionOverlap& one) {
    const auto& [base, test] = one.functions;
    if (!test || one.largest_test_line >= rows.value_cutoff) return !test;
    const bool is_named =
        base && !rows.function.empty() && profiles.base.context_of(**base).contains(rows.function);
    return !is_named &&
           !(base && one.scores.similarity < fraction(rows.similarity_cutoff, kCutoffScale));
  });
  if (overlap.by_function.empty()) return;
  std::ranges::stable_sort(overlap.by_function, std::greater(),
                           [](const FunctionOverlap& one) { return one.scores.base; });

  const auto write_row = [&](const std::vector<std::string>& cells) {
    constexpr size_t kColumns[] = {15, 30, 43, 53, 67, 81, 96, 111};
    out << row_at(kColumns, cells);
  };
  out << "Function-level details:\n";
  write_row({"Base weight", "Test weight", "Similarity", "Overlap", "Base unique", "Test unique",
             "Base samples", "Test samples", "Function name"});
  for (const auto& [functions, scores, largest] : overlap.by_function) {
    write_row({percent(fraction(scores.base, overlap.scores.base), 2),
               percent(fraction(scores.test, overlap.scores.test), 2),
               percent(scores.similarity, 2), percent(fraction(scores.smaller, scores.larger), 2),
               percent(fraction(scores.only_base, scores.base), 2),
               percent(fraction(scores.only_test, scores.test), 2), std::to_string(scores.base),
               std::to_string(scores.test), escaped(profiles.test.context_of(**functions.test))});
  }
}

}  // namespace

void write_overlap(const ProfilePair& profiles, std::string_view base_name,
                   std::string_view test_name, const OverlapRows& rows, Sink& out) {
  Overlap overlap = overlap_of(profiles);
  const SampleScores& all = overlap.scores;
  for (const auto& [samples, name] :
       {std::pair(all.base, base_name), std::pair(all.test, test_name)}) {
    if (samples == 0) out << "Sum of sample counts for profile " << escaped(name) << " is 0.\n";
  }
  if (all.base == 0 || all.test == 0) return;

  out << "Profile overlap information for base_profile: " << escaped(base_name)
      << " and test_profile: " << escaped(test_name) << "\nProgram level:\n"
      << "  Whole program profile similarity: " << percent(all.similarity) << "\n"
      << "  Whole program sample overlap: " << percent(fraction(all.smaller, all.larger)) << "\n"
      << "    percentage of samples unique in base profile: "
      << percent(fraction(all.only_base, all.base)) << "\n"
      << "    percentage of samples unique in test profile: "
      << percent(fraction(all.only_test, all.test)) << "\n"
      << "    total samples in base profile: " << all.base << "\n"
      << "    total samples in test profile: " << all.test << "\n";
  write_shared("Function", "functions", overlap.functions, out);
  write_shared("Hot-function", "hot functions", overlap.hot_functions, out);
  write_shared("Hot-block", "hot blocks", overlap.hot_lines, out);
  write_functions(profiles, std::move(overlap), rows, out);
}

}  // namespace proflens::sample
