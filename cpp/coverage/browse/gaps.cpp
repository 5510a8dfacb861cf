#include "coverage/browse/gaps.hpp"

#include <algorithm>
#include <functional>

namespace proflens::coverage::browse {
namespace {

using namespace report;

uint64_t missed_lines_in(const LineCounts& lines, Span span) {
  const auto last_of = [](const CountedLines& run) { return run.range.last; };
  uint64_t missed = 0;
  for (auto run = std::ranges::lower_bound(lines, span.start.line, {}, last_of);
       run != lines.end() && run->range.first <= span.end.line; ++run) {
    const LineRange shared{std::max(run->range.first, span.start.line),
                           std::min(run->range.last, span.end.line)};
    if (run->count == 0) missed += shared.size();
  }
  return missed;
}

}  // namespace

std::vector<IdleFunction> idle_functions_of(const Report& report) {
  std::vector<IdleFunction> idle;
  for (const ReportedFile& file : report.files) {
    for (const ListedFunction& function : file.listing.functions) {
      if (function.count == 0)
        idle.push_back({&file, &function, missed_lines_in(file.listing.lines, function.span)});
    }
  }
  std::ranges::stable_sort(idle, std::greater(), &IdleFunction::lines);
  return idle;
}

std::vector<OneSidedBranch> one_sided_branches_of(const Report& report) {
  std::vector<OneSidedBranch> branches;
  for (const ReportedFile& file : report.files) {
    for (const ListedBranch& branch : file.listing.branches) {
      if (branch.figure() == Figure{2, 1})
        branches.push_back({&file, &branch, branch.if_true.count + branch.if_false.count});
    }
  }
  std::ranges::stable_sort(branches, std::greater(), &OneSidedBranch::times_reached);
  return branches;
}

}  // namespace proflens::coverage::browse
