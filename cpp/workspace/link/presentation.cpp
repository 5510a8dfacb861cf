#include "workspace/link/presentation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "instr/byte_map/byte_map.hpp"
#include "instr/doctor/reading.hpp"
#include "instr/report/labels.hpp"

namespace proflens::link {
namespace {

FileInfo info_of(const SharedFile& file) {
  return {.format = file.format, .versions = file.versions, .gzipped = file.gzipped};
}

std::string name_of(const SharedReport& report, const SharedFile& file) {
  if (!file.name.empty()) return file.name;
  return report.files == 1 ? "the file" : fmt::format("file {} of {}", file.number, report.files);
}

std::string label_of(const SharedReport& report, const SharedFile& file) {
  Findings findings;
  for (const SharedGroup& group : report.groups) {
    if (group.file == file.number && !group.diagnostics.empty())
      findings.add(group.diagnostics.front());
  }
  std::string label = format_label(info_of(file), findings);
  if (file.functions)
    label += ", " + kind_label(file.flags) + ", " + counted(*file.functions, "function");
  return label;
}

std::vector<DecodedField> header_fields(const SharedFile& file) {
  const Bytes header = as_bytes(file.header);
  if (!signature_of(header)) return {};
  std::vector<DecodedField> fields = ByteMap(header).fields_in({0, header.size()});
  // A sender puts zeros in place of all deltas, and a runtime never has one for the names.
  const auto is_withheld = [&](const DecodedField& field) {
    return field.name == "NamesDelta" && is_all_zeros(slice(header, field.range));
  };
  if (std::ranges::any_of(fields, is_withheld) || !part_at(header, 0)) {
    std::erase_if(fields, [&](const DecodedField& field) {
      return field.name.ends_with("Delta") && is_all_zeros(slice(header, field.range));
    });
  }
  for (DecodedField& field : fields) field.range.offset += file.header_offset;
  return fields;
}

std::string tally_of(const SharedReport& report) {
  return fmt::format("{} checked{}: {} fine, {} with warnings, {} with errors",
                     counted(report.files, "file"),
                     report.consumer.empty() ? "" : " for LLVM " + report.consumer,
                     report.files - report.with_errors - report.with_warnings, report.with_warnings,
                     report.with_errors);
}

std::string extent_of(const SharedGroup& group) {
  if (group.files == 0) return counted(group.count, "finding") + " across files";
  return (group.count > group.files ? counted(group.count, "time") + " in " : "in ") +
         counted(group.files, "file");
}

Json file_json(const SharedReport& report, const SharedFile& file) {
  Json json{{"number", file.number},
            {"name", name_of(report, file)},
            {"size", file.size},
            {"label", label_of(report, file)},
            {"releases", releases_json(info_of(file))},
            {"salvage", file.salvage ? diagnostic_json(*file.salvage) : Json()},
            {"fields", Json::array()}};
  for (const DecodedField& field : header_fields(file)) {
    json["fields"].push_back({{"offset", field.range.offset},
                              {"length", field.range.length},
                              {"owner", ""},
                              {"name", field.name},
                              {"value", field.value}});
  }
  Json regions = Json::array();
  uint64_t offset = 0;
  for (const auto& [section, length, missing, profile] : file.regions) {
    regions.push_back({{"section", section},
                       {"profile", profile},
                       {"offset", offset},
                       {"length", length},
                       {"missing", missing}});
    offset += length;
  }
  json["map"] = {{"size", offset}, {"regions", std::move(regions)}};
  return json;
}

/// No line of it begins with the user's text, so none can end the block.
std::string code_block(const std::vector<std::string>& lines) {
  std::string block = "\n```text\n";
  for (const std::string& line : lines) block += escaped(line) + "\n";
  return block + "```\n";
}

std::string group_markdown(const SharedReport& report, const SharedGroup& group) {
  const CodeEntry& code = entry_of(group.code);
  std::vector<std::string> lines;
  std::vector<std::string> advice;
  const auto file = std::ranges::find(report.evidence, group.file, &SharedFile::number);
  for (const Diagnostic& diagnostic : group.diagnostics) {
    lines.push_back(
        fmt::format("{}: {}", proflens::name_of(diagnostic.severity), message_of(diagnostic)));
    if (file != report.evidence.end())
      lines.push_back("  --> " + place_of(diagnostic, name_of(report, *file)));
    for (const std::string& text : advice_of(diagnostic)) {
      if (std::ranges::count(advice, text) == 0) advice.push_back(text);
    }
  }
  for (const std::string& text : advice) lines.push_back("  help: " + text);
  if (!group.file_names.empty()) lines.push_back("files: " + listed(group.file_names));
  return fmt::format("\n**{} `{}`**, {}: {}\n{}", proflens::name_of(group.severity), code.id,
                     extent_of(group), code.title, lines.empty() ? "" : code_block(lines));
}

std::string file_markdown(const SharedReport& report, const SharedFile& file) {
  std::vector<std::string> lines{
      fmt::format("name: {}", name_of(report, file)),
      fmt::format("format: {}, {}", label_of(report, file), counted(file.size, "byte"))};
  if (file.salvage) lines.push_back(message_of(*file.salvage));
  uint64_t offset = 0;
  for (const auto& [section, length, missing, profile] : file.regions) {
    lines.push_back(fmt::format("{:>12}  {}: {}{}", offset, section, counted(length, "byte"),
                                missing > 0 ? fmt::format(", {} missing", missing) : ""));
    offset += length;
  }
  for (const DecodedField& field : header_fields(file)) {
    if (field.range.offset == file.header_offset) lines.emplace_back("header fields:");
    lines.push_back(fmt::format("{:>12}  {} = {}", field.range.offset, field.name, field.value));
  }
  return fmt::format(
      "\n<details><summary>Sections and header of file {}</summary>\n{}\n</details>\n", file.number,
      code_block(lines));
}

}  // namespace

Json shared_json(const SharedReport& report) {
  Json json{{"files", report.files},
            {"with_errors", report.with_errors},
            {"with_warnings", report.with_warnings},
            {"llvm", report.consumer},
            {"tally", tally_of(report)},
            {"groups", Json::array()},
            {"evidence", Json::array()}};
  for (const SharedGroup& group : report.groups) {
    Json diagnostics = Json::array();
    for (const Diagnostic& diagnostic : group.diagnostics)
      diagnostics.push_back(diagnostic_json(diagnostic));
    json["groups"].push_back({{"code", entry_of(group.code).id},
                              {"title", entry_of(group.code).title},
                              {"severity", proflens::name_of(group.severity)},
                              {"count", group.count},
                              {"files", group.files},
                              {"extent", extent_of(group)},
                              {"file", group.file},
                              {"file_names", group.file_names},
                              {"diagnostics", std::move(diagnostics)}});
  }
  for (const SharedFile& file : report.evidence)
    json["evidence"].push_back(file_json(report, file));
  return json;
}

std::string shared_markdown(const SharedReport& report, std::string_view link) {
  std::string text = "### proflens: " + tally_of(report) + "\n";
  for (const SharedGroup& group : report.groups) text += group_markdown(report, group);
  for (const SharedFile& file : report.evidence) text += file_markdown(report, file);
  return text + "\n[Open this report](<" + std::string(link) + ">)\n";
}

}  // namespace proflens::link
