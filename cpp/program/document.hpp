#pragma once

#include <string>
#include <vector>

#include "base/json/diagnostics.hpp"
#include "program/program.hpp"
#include "tables/listing.hpp"

namespace proflens {
namespace json {

struct ProgramReport {
  std::string name;
  uint64_t size = 0;
  FileStatus status{};
  /// For people, as in "ELF, x86-64".
  std::string format_label;
  /// A program or a shared library, and not an object file.
  bool linked = false;
  bool instrumented = false;
  bool coverage_mapping = false;
  /// In hexadecimal. A universal file has one for each architecture.
  std::vector<std::string> binary_ids;
  uint64_t sections = 0;
  /// The profiles that have its build id, where it was looked at together with profiles.
  Omittable<std::vector<std::string>> runs;
  Spliced<Findings> findings;
  JSON_FIELDS(ProgramReport, name, size, status, format_label, linked, instrumented,
              coverage_mapping, binary_ids, sections, runs, findings)
};

struct SectionRow {
  std::string_view section;
  std::string_view architecture;
  std::string_view purpose;
  uint64_t offset = 0;
  uint64_t size = 0;
  JSON_FIELDS(SectionRow, section, architecture, purpose, offset, size)
};

}  // namespace json

/// `images` is empty if the file could not be read.
json::ProgramReport program_json(std::string name, uint64_t size,
                                 std::span<const program::Image> images, const Findings& findings);

/// An open program, and what can be asked about it.
class ProgramDocument {
 public:
  ProgramDocument(std::string name, ByteSource& file);

  json::ProgramReport report() const;
  const Findings& findings() const { return findings_; }
  /// Those of the instrumentation first. It refers to the document.
  Listing<json::SectionRow> sections() const;

 private:
  std::string name_;
  uint64_t size_;
  std::vector<program::Image> images_;
  Findings findings_;
};

}  // namespace proflens
