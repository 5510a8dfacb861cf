#include "coverage/report/report.hpp"

#include <algorithm>

#include "base/diagnostics/name_samples.hpp"
#include "coverage/report/reasons.hpp"
#include "coverage/report/source_text.hpp"

namespace proflens::coverage::report {
namespace {

/// Sets the status of the file's source, and gives what its markers exclude.
Exclusions examine_source(const Coverage& coverage, const Request& request, ReportedFile& file,
                          std::vector<Diagnostic>& faults) {
  if (file.source.is_ambiguous) file.source_status = SourceStatus::Ambiguous;
  const auto text =
      file.source.location.empty() ? std::nullopt : request.read(file.source.location);
  if (!text) return {};
  const std::vector<std::string_view> lines = source_lines(*text, file.path);
  if (auto misfit = misfit_of(lines, coverage, file.index)) {
    file.source_status = SourceStatus::Stale;
    faults.push_back(*std::move(misfit));
    return {};
  }
  file.source_status = SourceStatus::Used;
  return request.applies_markers ? find_exclusions(*text, lines, faults) : Exclusions();
}

void note_missing_files(Report& report) {
  NameSamples ambiguous;
  bool has_any_source = false;
  for (const ReportedFile& file : report.files) {
    if (file.source_status == SourceStatus::Ambiguous) ambiguous.add(file.path);
    has_any_source = has_any_source || file.source_status != SourceStatus::Absent;
  }
  if (ambiguous.count > 0) {
    report.findings.add(Diagnostic(ReportReason::SourceAmbiguous)
                            .with("count", ambiguous.count)
                            .with_private("files", ambiguous.first));
  }
  if (report.files.empty() && !report.ignored.empty()) {
    report.findings.add(
        Diagnostic(ReportReason::AllIgnored).with_private("file", excerpt(report.ignored.front())));
  } else if (!report.sources_folder.empty() && !report.files.empty() && !has_any_source) {
    report.findings.add(Diagnostic(ReportReason::NoSourceFound)
                            .with_private("file", excerpt(report.files.front().path)));
  }
}

}  // namespace

const ReportedFile* Report::find(FileIndex index) const {
  const auto found = std::ranges::lower_bound(files, index, {}, &ReportedFile::index);
  return found != files.end() && found->index == index ? &*found : nullptr;
}

std::vector<FileIndex> files_without(std::span<const SourceFile> files,
                                     std::span<const Pattern> ignored) {
  std::vector<FileIndex> kept;
  for (FileIndex index = 0; index < files.size(); ++index) {
    const auto matches = [&](const Pattern& pattern) {
      return pattern.is_found_in(files[index].path);
    };
    if (std::ranges::none_of(ignored, matches)) kept.push_back(index);
  }
  return kept;
}

Report make_report(const Coverage& coverage, const Request& request, const Threads& threads) {
  Report report{.sources_folder = request.sources_folder};
  for (FileIndex index = 0; index < coverage.files.size(); ++index) {
    const std::string_view path = report.paths.emplace_back(coverage.files[index].path);
    if (std::ranges::binary_search(request.files, index)) {
      report.files.push_back(
          {path, index, request.sources.empty() ? Source() : request.sources[index]});
    } else {
      report.ignored.push_back(path);
    }
  }

  std::vector<Exclusions>& exclusions = report.exclusions;
  exclusions.resize(coverage.files.size());
  std::vector<std::vector<Diagnostic>> faults(report.files.size());
  const auto examine = [&](size_t item, size_t) {
    ReportedFile& file = report.files[item];
    exclusions[file.index] = examine_source(coverage, request, file, faults[item]);
  };
  threads.share(report.files.size(), examine, {});
  const auto list = [&](size_t item, size_t) {
    ReportedFile& file = report.files[item];
    file.listing = list_file(coverage, file.index, exclusions, request.depth);
  };
  threads.share(report.files.size(), list, {});

  for (size_t item = 0; item < report.files.size(); ++item) {
    const ReportedFile& file = report.files[item];
    report.totals += file.listing.totals;
    report.excluded += file.listing.excluded;
    for (Diagnostic& fault : faults[item])
      report.findings.add(std::move(fault).with_private("source", excerpt(file.source.location)));
  }
  note_missing_files(report);
  return report;
}

}  // namespace proflens::coverage::report
