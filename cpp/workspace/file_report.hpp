// What is said about one profile of any kind. docs/json.md explains the fields.
#pragma once

#include <optional>

#include "heap/report/explorer.hpp"
#include "instr/report/file_json.hpp"
#include "sample/report/summary.hpp"
#include "workspace/inspection.hpp"

namespace proflens {
namespace json {

struct FileReport {
  Spliced<ExaminedFile> file;
  Omittable<SampleSummary> sample;
  Omittable<HeapSummary> heap;
  JSON_FIELDS(FileReport, file, sample, heap)
};

}  // namespace json

/// Which toolchains write and read a file such as this.
std::optional<json::Releases> releases_of(const Inspection& file);

json::FileReport file_json(const Inspection& file);

}  // namespace proflens
