#pragma once

#include "instr/report/file_json.hpp"
#include "workspace/check.hpp"
#include "workspace/file_report.hpp"
#include "workspace/terminal_report.hpp"

namespace proflens {
namespace json {

struct CheckConclusion {
  std::vector<ProgramReport> programs;
  std::vector<SetAsideFile> set_aside;
  /// About the files together.
  Spliced<Findings> findings;
  Omittable<std::string> link;
  JSON_FIELDS(CheckConclusion, programs, set_aside, findings, link)
};

/// `CheckReport` writes it in parts.
struct CheckDocument {
  uint32_t schema = kSchemaVersion;
  std::vector<FileReport> files;
  Spliced<CheckConclusion> conclusion;
  JSON_FIELDS(CheckDocument, schema, files, conclusion)
};

}  // namespace json

json::CheckConclusion conclusion_json(const Check& check);

/// What `proflens check` prints. It tells of each file at once, so that none need be kept.
class CheckReport {
 public:
  struct Options {
    bool json = false;
    bool colour = false;
    /// The address of the site that a link to the report should lead to, if one is wanted.
    std::optional<std::string> site;
    bool link_has_names = false;
  };

  CheckReport(Options options, Sink& out);

  /// `file` is what the check made of the bytes.
  void add(const Inspection& file, Bytes bytes);
  /// The check must be concluded.
  void finish(const Check& check);

 private:
  Options options_;
  Sink& out_;
  TerminalReport terminal_;
  std::string_view separator_ = "\n";
};

}  // namespace proflens
