#pragma once

#include <span>
#include <string>
#include <vector>

#include "coverage/report/report.hpp"

namespace proflens::cli {

/// What to do about an `index.html` in the folder that something else wrote.
enum class ForeignIndex { Refuse, Replace };

/// Writes `index.html` and `pages/` in the folder, which it makes if need be. It removes the pages
/// of an earlier report, and nothing else. Failures throw.
void write_html_folder(const coverage::report::Report& report, const std::string& folder,
                       ForeignIndex foreign_index, const Threads& threads);

struct ShownFile {
  coverage::FileIndex file;
  /// Where its source is to be read. It need not be there.
  std::string source;
};

/// The same for these files, in any order, as llvm-cov would: exclusion markers do not apply, and
/// any index is replaced. It gives the warnings about sources that do not fit.
Findings write_html_folder(const coverage::Coverage& coverage, std::span<const ShownFile> files,
                           const std::string& folder, const Threads& threads);

/// The files of a report that was written into the folder before.
std::vector<std::string> files_of_html_folder(const std::string& folder);

}  // namespace proflens::cli
