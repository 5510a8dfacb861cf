// `show --json`, for every file but a sample profile that could be read.
#pragma once

#include <optional>

#include "heap/report/show.hpp"
#include "instr/report/show_json.hpp"
#include "workspace/file_report.hpp"

namespace proflens {
namespace json {

struct ShowDocument {
  uint32_t schema = kSchemaVersion;
  Spliced<FileReport> file;
  /// If the file has counters, and could be read.
  Spliced<std::optional<ProfileContent>> content;
  Omittable<Stream<AllocationSite>> allocation_sites;
  JSON_FIELDS(ShowDocument, schema, file, content, allocation_sites)
};

}  // namespace json

/// The allocation sites of a file's heap profile, and which of them to show.
struct ShownSites {
  const heap::Explorer& explorer;
  heap::ShowOptions options;
};

void write_show_json(const Inspection& file, const ShowOptions& options, const ShownSites* sites,
                     Sink& out);

}  // namespace proflens
