#pragma once

#include "instr/report/file_json.hpp"
#include "workspace/check_writers.hpp"
#include "workspace/file_report.hpp"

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

/// It is written in parts, so that no file need be kept.
struct CheckDocument {
  uint32_t schema = kSchemaVersion;
  std::vector<FileReport> files;
  Spliced<CheckConclusion> conclusion;
  JSON_FIELDS(CheckDocument, schema, files, conclusion)
};

}  // namespace json

json::CheckConclusion conclusion_json(const Check& check);

std::unique_ptr<CheckWriter> json_check_writer(Sink& out);

}  // namespace proflens
