#pragma once

#include "base/bytes/sink.hpp"
#include "base/json/diagnostics.hpp"
#include "paths/question.hpp"

namespace proflens {

namespace paths {

inline constexpr std::string_view kSourceIds[] = {"call", "environment", "flag", "program",
                                                  "default"};
constexpr json::Ids json_ids(Source) { return {"SettingSource", kSourceIds}; }

}  // namespace paths

namespace json {

enum class SettingStatus { Used, Ignored, Rejected };
inline constexpr std::string_view kSettingStatusIds[] = {"used", "ignored", "rejected"};
constexpr Ids json_ids(SettingStatus) { return {"SettingStatus", kSettingStatusIds}; }

struct WhereDocument {
  struct Placeholder {
    std::string text;
    std::string_view meaning;
    JSON_INLINE_FIELDS(text, meaning)
  };
  struct Setting {
    paths::Source source{};
    std::string text;
    SettingStatus status{};
    std::string_view why;
    JSON_INLINE_FIELDS(source, text, status, why)
  };

  uint32_t schema = kSchemaVersion;
  std::optional<std::string> path;
  bool relative = false;
  std::optional<std::string> pattern;
  std::string_view llvm;
  std::vector<Placeholder> placeholders;
  std::vector<Setting> settings;
  std::vector<std::string> empty_files;
  Spliced<Findings> findings;
  JSON_FIELDS(WhereDocument, schema, path, relative, pattern, llvm, placeholders, settings,
              empty_files, findings)
};

}  // namespace json

json::WhereDocument where_json(const paths::Answer& answer);

/// The path is alone on the first line, if there is one.
void write_where(const paths::Answer& answer, Sink& out, bool colour);

}  // namespace proflens
