#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes/threads.hpp"
#include "base/diagnostics/findings.hpp"
#include "base/pattern.hpp"
#include "coverage/report/listing.hpp"

namespace proflens::coverage::report {

/// Where the host has the source of a file of the mapping.
struct Source {
  /// Empty if it has none.
  std::string location;
  /// Its path within the folder of sources, if it is from there.
  std::string name;
  bool is_ambiguous = false;
};

/// Gives nothing if there is no such text. Several threads call it at once.
using ReadSource = std::function<std::optional<std::string>(const std::string& location)>;

enum class SourceStatus { Absent, Used, Stale, Ambiguous };
inline constexpr std::string_view kSourceStatusIds[] = {"absent", "used", "stale", "ambiguous"};
constexpr json::Ids json_ids(SourceStatus) { return {"SourceStatus", kSourceStatusIds}; }

struct ReportedFile {
  /// As the mapping has it.
  std::string_view path;
  FileIndex index = 0;
  Source source;
  SourceStatus source_status = SourceStatus::Absent;
  FileListing listing;
  /// The lines with code that a patch adds.
  LineCounts changed;
  /// Against a baseline.
  LineSet lost;
  LineSet gained;
  Figure baseline_lines;

  /// For the formats whose readers open the source.
  std::string_view best_path() const {
    return source_status == SourceStatus::Used ? source.location : path;
  }
};

struct PatchSummary {
  Figure lines;
  /// The files with added lines that the report does not have.
  std::vector<std::string> other_files;
};

struct BaselineSummary {
  Figure lines;
  uint64_t lost = 0;
  uint64_t gained = 0;
};

/// It refers to the Coverage.
struct Report {
  /// The path of each file of the mapping, whether it is reported or not.
  std::vector<std::string_view> paths;
  /// By path.
  std::vector<ReportedFile> files;
  Totals totals;
  /// By markers.
  Totals excluded;
  /// For each of `paths`.
  std::vector<Exclusions> exclusions;
  std::vector<std::string_view> ignored;
  /// Those that are stale or damaged, and so in no figure.
  uint64_t functions_left_out = 0;
  /// The folder of sources, if one was given, with a separator at its end.
  std::string sources_folder;
  std::optional<PatchSummary> patch;
  std::optional<BaselineSummary> baseline;
  Findings findings;

  /// Null if the file is ignored.
  const ReportedFile* find(FileIndex index) const;
};

struct Request {
  /// Rising. The others count as ignored.
  std::vector<FileIndex> files;
  /// One for each file of the Coverage, or none at all.
  std::vector<Source> sources;
  std::string sources_folder;
  ReadSource read;
  bool applies_markers = true;
  Depth depth = Depth::Full;
};

/// The files whose paths none of the patterns is found in.
std::vector<FileIndex> files_without(std::span<const SourceFile> files,
                                     std::span<const Pattern> ignored);

Report make_report(const Coverage& coverage, const Request& request, const Threads& threads);

}  // namespace proflens::coverage::report
