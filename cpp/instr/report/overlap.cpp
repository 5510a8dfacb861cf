#include "instr/report/overlap.hpp"

#include <fmt/format.h>

#include "base/escape.hpp"

namespace proflens {
namespace {

void write_figures(const OverlapFigures& figures, std::string_view entries, Sink& out) {
  const auto& [base_sums, test_sums, overlapping, mismatched, only_in_test] = figures;
  out << "  # of " << entries << " overlap: " << overlapping.entries << "\n";
  if (mismatched.entries > 0)
    out << "  # of " << entries << " mismatch: " << mismatched.entries << "\n";
  if (only_in_test.entries > 0) {
    out << "  # of " << entries << " only in test_profile: " << only_in_test.entries << "\n";
  }
  constexpr std::string_view kMeasures[] = {"Edge", "IndirectCall", "MemOP", "VTable"};
  for (size_t index = 0; index < base_sums.size(); ++index) {
    if (index > 0 && base_sums[index] < 1 && test_sums[index] < 1) continue;
    const std::string_view measure = kMeasures[index];
    const auto share = [&](const OverlapPart& part) {
      return fmt::format("{:.3f}%\n", 100 * part.shares[index]);
    };
    out << "  " << measure << " profile overlap: " << share(overlapping);
    if (mismatched.entries > 0)
      out << "  Mismatched count percentage (" << measure << "): " << share(mismatched);
    if (only_in_test.entries > 0) {
      out << "  Percentage of " << measure
          << " profile only in test_profile: " << share(only_in_test);
    }
    out << fmt::format(
        "  {0} profile base count sum: {1:.0f}\n  {0} profile test count sum: {2:.0f}\n", measure,
        base_sums[index], test_sums[index]);
  }
}

}  // namespace

void write_overlap(const Examination& base, const Examination& test, const OverlapOptions& options,
                   Sink& out) {
  const Overlap overlap = overlap_of(*base.profile, *test.profile, options);
  const bool base_is_idle = overlap.program.base_sums[0] < 1;
  if (base_is_idle || overlap.program.test_sums[0] < 1) {
    out << "Sum of edge counts for profile " << escaped((base_is_idle ? base : test).name)
        << " is 0.\n";
    return;
  }
  for (const auto& [index, figures] : overlap.functions) {
    const Function& function = test.profile->functions[index];
    out << "Function level:\n  Function: " << escaped(test.profile->name_of(function))
        << " (Hash=" << function.hash << ")\n";
    write_figures(figures, "edge counters", out);
  }
  out << "Profile overlap information for base_profile: " << escaped(base.name)
      << " and test_profile: " << escaped(test.name) << "\nProgram level:\n";
  write_figures(overlap.program, "functions", out);
}

}  // namespace proflens
