#include "instr/report/json.hpp"

#include <utility>

#include "base/diagnostics/wording.hpp"
#include "instr/report/function_json.hpp"
#include "instr/report/labels.hpp"

namespace proflens {
namespace {

Json fact_json(const FactValue& value) {
  constexpr uint64_t kLargestExactNumber = (uint64_t{1} << 53) - 1;
  if (const auto* number = std::get_if<uint64_t>(&value)) {
    return *number <= kLargestExactNumber ? Json(*number) : count_json(*number);
  }
  if (const auto* hex = std::get_if<Hex>(&value)) return hex_word(hex->value);
  if (const auto* count = std::get_if<Count>(&value)) return count_json(count->value);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  return std::get<std::vector<std::string>>(value);
}

Json toolchains_json(const std::vector<ToolchainReleases>& toolchains) {
  Json list = Json::array();
  for (const auto& [toolchain, releases] : toolchains) {
    list.push_back({{"toolchain", toolchain}, {"releases", releases}});
  }
  return list;
}

Json summary_json(const Examination& file) {
  if (!file.profile) return nullptr;
  const Profile& profile = *file.profile;
  const ProfileTotals totals = totals_of(profile);
  Json summary;
  summary["instrumentation"] = instrumentation_id(profile.flags);
  summary["flags"] = Json::array();
  for (const flags::Description& flag : flags::kDescriptions) {
    if (profile.has(flag.mask)) summary["flags"].push_back(flag.id);
  }
  summary["functions"] = profile.functions.size();
  summary["executed_functions"] = totals.executed_functions;
  summary["context_sensitive_functions"] = totals.context_sensitive_functions;
  summary["counters"] = totals.counters;
  for (const ValueKind kind : kValueKinds)
    summary["sites"][kValueKindIds[kind]] = totals.sites[kind];
  summary["traces"] = profile.traces.size();
  summary["total_count"] = count_json(totals.total_count);
  summary["max_count"] = count_json(totals.max_count);
  summary["first_counter_label"] = first_counter_label(profile);
  summary["never_run_label"] = never_run_label(profile);
  summary["binary_ids"] = binary_ids_json(profile.binary_ids);
  summary["uniformity"] = profile.has_uniformity();
  summary["compressed_names"] = file.info.has_compressed_names;
  summary["memprof"] = nullptr;
  if (profile.memprof) {
    summary["memprof"] = {{"version", profile.memprof->version}, {"size", profile.memprof->size}};
  }
  for (const auto& [label, value] : properties_of(file, totals)) {
    summary["properties"].push_back({{"label", label}, {"value", value}});
  }
  return summary;
}

}  // namespace

std::string to_text(const Json& json) {
  return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

Json diagnostic_json(const Diagnostic& diagnostic) {
  const CodeEntry& code = entry_of(diagnostic.code());
  Json json;
  json["code"] = code.id;
  json["reason"] = entry_of(diagnostic.reason).id;
  json["severity"] = name_of(diagnostic.severity);
  if (!diagnostic.llvm_error.empty()) json["llvm_error"] = diagnostic.llvm_error;
  json["message"] = message_of(diagnostic);
  if (diagnostic.section) json["section"] = diagnostic.section->id();
  if (diagnostic.range) {
    json["offset"] = diagnostic.range->offset;
    json["length"] = diagnostic.range->length;
  }
  if (diagnostic.line) json["line"] = *diagnostic.line;
  json["facts"] = Json::object();
  json["private_facts"] = Json::array();
  for (const Fact& fact : diagnostic.facts) {
    json["facts"][fact.name] = fact_json(fact.value);
    if (fact.is_private) json["private_facts"].push_back(fact.name);
  }
  json["advice"] = advice_of(diagnostic);
  if (!code.manual_page.empty()) json["manual"] = code.manual_page;
  return json;
}

void add_findings(Json& object, const Findings& findings) {
  object["diagnostics"] = Json::array();
  for (const Diagnostic& diagnostic : findings.kept()) {
    object["diagnostics"].push_back(diagnostic_json(diagnostic));
  }
  for (const auto& [code, count] : findings.omitted()) {
    object["omitted_diagnostics"][entry_of(code).id] = count;
  }
}

Json releases_json(const FileInfo& info) {
  if (info.versions.empty()) return nullptr;
  const auto writers = toolchains_writing(*info.format, info.versions[0]);
  if (writers.empty()) return nullptr;
  // No release reads a file that mixes versions either.
  return {{"written_by", toolchains_json(writers)},
          {"read_by", info.has_refused_layout || info.versions.size() > 1
                          ? Json::array()
                          : toolchains_json(toolchains_reading(*info.format, info.versions[0]))}};
}

void add_format(Json& object, const FileInfo& info) {
  object["format"] = info.format ? Json(name_of(*info.format)) : Json();
  object["version"] = info.versions.empty() ? Json() : Json(info.versions[0]);
}

std::string_view instrumentation_id(uint64_t flags) {
  return (flags & flags::kIr) != 0 ? "ir" : "front-end";
}

Json binary_ids_json(std::span<const std::string> ids) {
  Json list = Json::array();
  for (const std::string& id : ids) list.push_back(to_hex(as_bytes(id)));
  return list;
}

Json file_json(const Examination& file) {
  const FileInfo& info = file.info;
  Json json;
  json["name"] = file.name;
  json["size"] = file.size;
  json["status"] = file.findings.reaches(Severity::Error)     ? "error"
                   : file.findings.reaches(Severity::Warning) ? "warning"
                                                              : "ok";
  add_format(json, info);
  json["format_label"] = format_label(info, file.findings);
  json["gzip"] = info.gzipped;
  json["functions"] = file.profile ? Json(file.profile->functions.size()) : Json();
  json["releases"] = releases_json(info);
  json["summary"] = summary_json(file);
  add_findings(json, file.findings);
  json["salvage"] = file.salvage ? diagnostic_json(file.salvage->prospect()) : Json();
  return json;
}

Json set_aside_json(std::span<const SetAsideFile> files) {
  Json list = Json::array();
  for (const auto& [name, size] : files) list.push_back({{"name", name}, {"size", size}});
  return list;
}

Json code_json(const CodeEntry& code) {
  Json json{
      {"code", code.id}, {"title", code.title}, {"explanation", split_lines(code.explanation)}};
  if (!code.manual_page.empty()) json["manual"] = code.manual_page;
  return json;
}

}  // namespace proflens
