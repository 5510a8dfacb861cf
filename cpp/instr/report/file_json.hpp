#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json/diagnostics.hpp"
#include "instr/doctor/examination.hpp"
#include "instr/report/labels.hpp"

// What is said about one profile as a whole. docs/json.md explains the fields.
namespace proflens {

inline constexpr std::string_view kValueKindIds[] = {"indirect-call", "memory-size", "vtable"};
constexpr json::Ids json_ids(ValueKind) { return {"ValueKind", kValueKindIds}; }
constexpr json::Ids json_ids(Format) { return {"Format", kFormatIds}; }

namespace json {

enum class Instrumentation { FrontEnd, Ir };
inline constexpr std::string_view kInstrumentationIds[] = {"front-end", "ir"};
constexpr Ids json_ids(Instrumentation) { return {"Instrumentation", kInstrumentationIds}; }

struct ReleaseRange {
  std::string_view toolchain;
  std::string releases;
  JSON_FIELDS(ReleaseRange, toolchain, releases)
};

struct Releases {
  std::vector<ReleaseRange> written_by;
  std::vector<ReleaseRange> read_by;
  JSON_FIELDS(Releases, written_by, read_by)
};

struct FormatAndVersion {
  std::optional<Format> format;
  std::optional<uint32_t> version;
  std::string format_label;
  JSON_INLINE_FIELDS(format, version, format_label)
};

struct Summary {
  struct MemProf {
    uint64_t version = 0;
    uint64_t size = 0;
    JSON_INLINE_FIELDS(version, size)
  };

  Instrumentation instrumentation{};
  std::vector<std::string_view> flags;
  uint64_t functions = 0;
  uint64_t executed_functions = 0;
  uint64_t context_sensitive_functions = 0;
  uint64_t counters = 0;
  ById<ValueKind, uint64_t> sites;
  uint64_t traces = 0;
  Count total_count{};
  Count max_count{};
  std::string_view first_counter_label;
  std::string_view never_run_label;
  std::vector<std::string> binary_ids;
  bool uniformity = false;
  bool compressed_names = false;
  std::optional<MemProf> memprof;
  std::vector<Property> properties;
  JSON_FIELDS(Summary, instrumentation, flags, functions, executed_functions,
              context_sensitive_functions, counters, sites, traces, total_count, max_count,
              first_counter_label, never_run_label, binary_ids, uniformity, compressed_names,
              memprof, properties)
};

struct ExaminedFile {
  std::string name;
  uint64_t size = 0;
  FileStatus status{};
  Spliced<FormatAndVersion> format;
  bool gzip = false;
  std::optional<uint64_t> functions;
  std::optional<Releases> releases;
  /// Present exactly when the file has counters, and could be read.
  std::optional<Summary> summary;
  Spliced<Findings> findings;
  std::optional<Diagnostic> salvage;
  JSON_INLINE_FIELDS(name, size, status, format, gzip, functions, releases, summary, findings,
                     salvage)
};

}  // namespace json

json::FormatAndVersion format_json(const FileInfo& info, const Findings& findings);
std::vector<std::string> binary_ids_json(std::span<const std::string> ids);
std::optional<json::Releases> releases_json(const FileInfo& info);
/// For a format that only LLVM's releases tell of. Either list may be empty.
json::Releases releases_json(std::span<const Release> writers, std::span<const Release> readers);
json::ExaminedFile examination_json(const Examination& file);

}  // namespace proflens
