#include "coverage/mapping/source_files.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/diagnostics/limits.hpp"
#include "coverage/reasons.hpp"

namespace proflens::coverage {
namespace {

/// A report has a row for each line, so a few bytes of mapping could ask for gigabytes of it.
Result<> check_lines(const Coverage& coverage) {
  std::vector<uint64_t> last_lines(coverage.files.size());
  for (const Function& function : coverage.functions) {
    for (const Region& region : function.regions) {
      uint64_t& last = last_lines[function.files[region.file_id]];
      last = std::max<uint64_t>(last, region.end.line);
    }
  }
  const uint64_t lines = std::reduce(last_lines.begin(), last_lines.end());
  if (lines <= limits::kLinesInReport) return {};
  return fail(Diagnostic(CoverageReason::TooManyLines).beyond(lines, limits::kLinesInReport));
}

}  // namespace

Result<> list_source_files(const FileNames& names, std::span<const std::span<FileIndex>> files,
                           Coverage& coverage) {
  std::vector<std::vector<uint32_t>> functions_of(names.size());
  std::vector<FileIndex> used;
  for (uint32_t function = 0; function < files.size(); ++function) {
    for (const FileIndex file : files[function]) {
      std::vector<uint32_t>& functions = functions_of[file];
      if (functions.empty()) used.push_back(file);
      if (functions.empty() || functions.back() != function) functions.push_back(function);
    }
  }
  std::ranges::sort(used, {}, [&](FileIndex file) -> std::string_view { return names.path(file); });
  std::vector<FileIndex> renumbered(names.size());
  for (const FileIndex file : used) {
    renumbered[file] = static_cast<FileIndex>(coverage.files.size());
    coverage.files.push_back({names.path(file), std::move(functions_of[file])});
  }
  for (const std::span<FileIndex> own : files) {
    for (FileIndex& file : own) file = renumbered[file];
  }
  return check_lines(coverage);
}

}  // namespace proflens::coverage
