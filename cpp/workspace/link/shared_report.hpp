#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/releases.hpp"
#include "instr/model/format.hpp"

// What a link carries: evidence, and no prose. docs/sharing.md has the format.
namespace proflens::link {

struct SharedRegion {
  std::string section;
  uint64_t length = 0;
  uint64_t missing = 0;
  uint64_t profile = 0;
  bool operator==(const SharedRegion&) const = default;
};

struct SharedFile {
  /// Its place among the checked files, from 1.
  uint64_t number = 0;
  /// Empty unless the sender chose to share names.
  std::string name;
  uint64_t size = 0;
  std::optional<Format> format;
  std::vector<uint32_t> versions;
  bool gzipped = false;
  /// Present if the file could be read.
  std::optional<uint64_t> functions;
  uint64_t flags = 0;
  uint64_t header_offset = 0;
  /// Empty, or a valid magic number and what `redact_header` leaves of its header.
  std::string header;
  /// From offset 0, without gaps.
  std::vector<SharedRegion> regions;
  std::optional<Diagnostic> salvage;
  bool operator==(const SharedFile&) const = default;
};

/// All findings with one code.
struct SharedGroup {
  Code code{};
  /// The gravest.
  Severity severity{};
  uint64_t count = 0;
  /// 0 for findings about the files together.
  uint64_t files = 0;
  /// The number of the file that `diagnostics` are about, or 0.
  uint64_t file = 0;
  /// Empty if only the counts are shared.
  std::vector<Diagnostic> diagnostics;
  std::vector<std::string> file_names;
  bool operator==(const SharedGroup&) const = default;
};

struct SharedReport {
  uint64_t files = 0;
  uint64_t with_errors = 0;
  uint64_t with_warnings = 0;
  /// The LLVM release that was to read the files, or empty.
  std::string consumer;
  std::vector<SharedFile> evidence;
  /// The gravest first.
  std::vector<SharedGroup> groups;
  /// What the `llvm_error` of a decoded diagnostic points into.
  std::shared_ptr<std::set<std::string>> texts = std::make_shared<std::set<std::string>>();
};

}  // namespace proflens::link
