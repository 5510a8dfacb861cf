#include "coverage/report/changes.hpp"

#include <algorithm>
#include <map>

#include "base/diagnostics/name_samples.hpp"
#include "coverage/report/path_ends.hpp"
#include "coverage/report/reasons.hpp"

namespace proflens::coverage::report {
namespace {

/// A file of the mapping that a patch's path may stand for.
struct Fit {
  FileIndex file;
  /// The folder of the build that the patch's paths would start from.
  std::string_view root;
};

/// Finds the files of a patch among all of the mapping's, so that no namesake is taken for one
/// that is ignored.
class PatchMatcher {
 public:
  PatchMatcher(const Report& report, std::span<const PatchedFile> patch) {
    for (const std::string_view path : report.paths) paths_.push_back(normal_path(path));
    for (FileIndex file = 0; file < paths_.size(); ++file) {
      if (is_system_path(paths_[file])) continue;
      for (const std::string_view end : ends_of(paths_[file])) by_end_[end].push_back(file);
    }
    for (const ReportedFile& file : report.files) {
      if (!file.source.name.empty()) by_source_[file.source.name].push_back(file.index);
    }
    for (const PatchedFile& file : patch) {
      for (const Fit& fit : fits_of(file)) ++votes_[fit.root];
    }
  }

  /// The source's own path settles it. Else the root that most files of the patch agree on does,
  /// and then the one that holds the others, as a repository holds its packages.
  std::vector<FileIndex> files_of(const PatchedFile& patched, Findings& findings) const {
    if (const auto named = by_source_.find(patched.path); named != by_source_.end())
      return named->second;
    const std::vector<Fit> fits = fits_of(patched);
    if (fits.empty()) return {};
    const Fit best = std::ranges::min(fits, {}, [&](const Fit& fit) {
      return std::pair(SIZE_MAX - votes_.at(fit.root), fit.root.size());
    });
    if (is_below_a_likelier_root(best.root)) return {};
    NameSamples alike;
    for (const Fit& fit : fits) {
      const bool is_rival =
          votes_.at(fit.root) == votes_.at(best.root) && !fit.root.starts_with(best.root);
      if (is_rival || fit.file == best.file) alike.add(paths_[fit.file]);
    }
    if (alike.count == 1) return {best.file};
    findings.add(Diagnostic(ReportReason::PatchPathAmbiguous)
                     .with("count", alike.count)
                     .with_private("file", excerpt(patched.path))
                     .with_private("files", alike.first));
    return {};
  }

 private:
  /// Those with the longest common end, which is all that is sure of one path or the other.
  std::vector<Fit> fits_of(const PatchedFile& patched) const {
    const std::vector<std::string_view> ends = ends_of(patched.path);
    std::vector<Fit> fits;
    for (size_t parts = ends.size(); parts > 0 && fits.empty(); --parts) {
      const std::string_view end = ends[parts - 1];
      if (parts < patched.sure_parts) {
        const auto found = by_end_.find(end);
        if (found == by_end_.end()) continue;
        const auto whole = std::ranges::find(found->second, end.size(),
                                             [&](FileIndex file) { return paths_[file].size(); });
        if (whole != found->second.end()) fits.push_back({*whole, ""});
      } else if (const auto found = by_end_.find(end); found != by_end_.end()) {
        for (const FileIndex file : found->second) {
          const std::string_view path = paths_[file];
          fits.push_back({file, path.substr(0, path.size() - end.size())});
        }
      }
    }
    return fits;
  }

  /// The patch's `main.c` is not `/app/src/main.c` if its other files are under `/app/`.
  bool is_below_a_likelier_root(std::string_view root) const {
    for (std::string_view above = root; !above.empty();) {
      above = folder_of(above.substr(0, above.size() - 1));
      const auto found = votes_.find(above);
      if (found != votes_.end() && found->second >= votes_.at(root) &&
          above.starts_with('/') == root.starts_with('/')) {
        return true;
      }
    }
    return false;
  }

  std::vector<std::string> paths_;
  std::map<std::string_view, std::vector<FileIndex>> by_end_;
  std::map<std::string_view, std::vector<FileIndex>> by_source_;
  std::map<std::string_view, size_t> votes_;
};

}  // namespace

void add_patch(Report& report, std::span<const PatchedFile> patch, const IsNamesake& is_namesake) {
  PatchSummary summary;
  const PatchMatcher matcher(report, patch);
  for (const PatchedFile& patched : patch) {
    bool is_reported = false;
    for (const FileIndex index : matcher.files_of(patched, report.findings)) {
      const auto file = std::ranges::lower_bound(report.files, index, {}, &ReportedFile::index);
      if (file == report.files.end() || file->index != index || !file->changed.empty()) continue;
      if (is_namesake && is_namesake(patched.path, file->source)) continue;
      file->changed = within(file->listing.lines, patched.added);
      summary.lines += figure_of(file->changed);
      is_reported = true;
    }
    if (!is_reported) summary.other_files.push_back(patched.path);
  }
  report.patch = std::move(summary);
}

void add_baseline(Report& report, const Coverage& baseline, const Threads& threads) {
  const auto compare = [&](size_t item, size_t) {
    ReportedFile& file = report.files[item];
    const auto found = std::ranges::lower_bound(baseline.files, file.path, {}, &SourceFile::path);
    if (found == baseline.files.end() || found->path != file.path) return;
    const LineCounts before = line_counts_of(
        segments_of(baseline, static_cast<FileIndex>(found - baseline.files.begin())));
    file.lost = missed_of(within(file.listing.lines, covered_of(before)));
    file.gained = covered_of(within(file.listing.lines, missed_of(before)));
    file.baseline_lines = figure_of(within(before, complement_of(file.listing.excluded_lines)));
  };
  threads.share(report.files.size(), compare, {});
  report.baseline = sum_up_baseline(report.files);
}

BaselineSummary sum_up_baseline(std::span<const ReportedFile> files) {
  BaselineSummary summary;
  for (const ReportedFile& file : files) {
    summary.lines += file.baseline_lines;
    summary.lost += size_of(file.lost);
    summary.gained += size_of(file.gained);
  }
  return summary;
}

}  // namespace proflens::coverage::report
