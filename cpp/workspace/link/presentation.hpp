#pragma once

#include <string>
#include <string_view>

#include "input/byte_report.hpp"
#include "instr/report/file_json.hpp"
#include "workspace/link/shared_report.hpp"

// A shared report in this release's words.
namespace proflens::json {

struct SharedGroup {
  std::string_view code;
  std::string_view title;
  Severity severity{};
  uint64_t count = 0;
  uint64_t files = 0;
  /// Such as "in 3 files".
  std::string extent;
  /// The number of the file that its diagnostics are about, or 0.
  uint64_t file = 0;
  std::vector<std::string> file_names;
  /// Empty if the link has only the counts.
  std::vector<Diagnostic> diagnostics;
  JSON_FIELDS(SharedGroup, code, title, severity, count, files, extent, file, file_names,
              diagnostics)
};

struct SharedFile {
  uint64_t number = 0;
  std::string name;
  uint64_t size = 0;
  std::string label;
  std::optional<Releases> releases;
  std::optional<Diagnostic> salvage;
  std::vector<Field> fields;
  ByteMap map;
  JSON_FIELDS(SharedFile, number, name, size, label, releases, salvage, fields, map)
};

struct SharedReport {
  uint64_t files = 0;
  uint64_t with_errors = 0;
  uint64_t with_warnings = 0;
  std::string llvm;
  std::string tally;
  std::vector<SharedGroup> groups;
  std::vector<SharedFile> evidence;
  JSON_FIELDS(SharedReport, files, with_errors, with_warnings, llvm, tally, groups, evidence)
};

struct ReadableLink {
  SharedReport report;
  std::string markdown;
  JSON_FIELDS(ReadableLink, report, markdown)
};

struct UnreadableLink {
  Diagnostic fault;
  JSON_FIELDS(UnreadableLink, fault)
};

using OpenedLink = std::variant<ReadableLink, UnreadableLink>;

}  // namespace proflens::json

namespace proflens::link {

/// Takes a whole link, or its fragment.
json::OpenedLink open(std::string_view link);

json::SharedReport shared_json(const SharedReport& report);
/// For a bug tracker. All text of the user's stands in code blocks.
std::string shared_markdown(const SharedReport& report, std::string_view link);

}  // namespace proflens::link
