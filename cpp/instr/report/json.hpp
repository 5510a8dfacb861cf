#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>

#include "instr/doctor/examination.hpp"
#include "workspace/found_files.hpp"

// docs/json.md describes what these produce. Fields are added, and never removed or changed.
namespace proflens {

using Json = nlohmann::ordered_json;

inline constexpr int kJsonSchema = 1;

/// On one line. Bytes that are not UTF-8 become U+FFFD; only ASCII is written.
std::string to_text(const Json& json);

/// Counts are strings, because JavaScript's numbers hold only 53 bits.
inline Json count_json(uint64_t count) { return std::to_string(count); }

Json diagnostic_json(const Diagnostic& diagnostic);
/// Sets `diagnostics` and, if any were only counted, `omitted_diagnostics`.
void add_findings(Json& object, const Findings& findings);
/// Sets `format` and `version`.
void add_format(Json& object, const FileInfo& info);
std::string_view instrumentation_id(uint64_t flags);
Json binary_ids_json(std::span<const std::string> ids);
Json releases_json(const FileInfo& info);
Json file_json(const Examination& file);
Json set_aside_json(std::span<const SetAsideFile> files);
Json code_json(const CodeEntry& code);

}  // namespace proflens
