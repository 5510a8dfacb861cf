#pragma once

#include "coverage/report/patch.hpp"
#include "coverage/report/report.hpp"

namespace proflens::coverage::report {

/// Whether the host can see that a patch's path is not this source, although their ends agree.
using IsNamesake = std::function<bool(const std::string& path, const Source& source)>;

/// Gives each file the lines that the patch adds to it.
void add_patch(Report& report, std::span<const PatchedFile> patch,
               const IsNamesake& is_namesake = {});

/// Gives each file the lines that ran only in the baseline, and those that ran only now. A line
/// that has no count on one side is neither.
void add_baseline(Report& report, const Coverage& baseline, const Threads& threads);
BaselineSummary sum_up_baseline(std::span<const ReportedFile> files);

}  // namespace proflens::coverage::report
