#include "workspace/link/presentation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "input/byte_map.hpp"
#include "instr/byte_map/profile_map.hpp"
#include "instr/doctor/reading.hpp"
#include "instr/report/labels.hpp"
#include "workspace/link/fragment.hpp"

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
  if (!file.functions) return label;
  if (!file.format || is_instrumentation(*file.format)) label += ", " + kind_label(file.flags);
  return label + ", " + counted(*file.functions, "function");
}

std::vector<DecodedField> header_fields(const SharedFile& file) {
  const Bytes header = as_bytes(file.header);
  if (!signature_of(header)) return {};
  std::vector<DecodedField> fields = map_profile(header).fields_in({0, header.size()});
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

json::SharedFile file_json(const SharedReport& report, const SharedFile& file) {
  json::SharedFile json{.number = file.number,
                        .name = name_of(report, file),
                        .size = file.size,
                        .label = label_of(report, file),
                        .releases = releases_json(info_of(file)),
                        .salvage = file.salvage.transform(diagnostic_json)};
  for (const DecodedField& field : header_fields(file))
    json.fields.push_back({field.range.offset, field.range.length, "", field.name, field.value});
  for (const auto& [section, length, missing, profile] : file.regions) {
    json.map.regions.push_back({section, profile, json.map.size, length, missing});
    json.map.size += length;
  }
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

json::OpenedLink open(std::string_view link) {
  const auto report = read_fragment(link);
  if (!report) return json::UnreadableLink{diagnostic_json(report.error())};
  return json::ReadableLink{shared_json(*report), shared_markdown(*report, link)};
}

json::SharedReport shared_json(const SharedReport& report) {
  json::SharedReport json{report.files, report.with_errors, report.with_warnings, report.consumer,
                          tally_of(report)};
  for (const SharedGroup& group : report.groups) {
    json.groups.push_back({.code = entry_of(group.code).id,
                           .title = entry_of(group.code).title,
                           .severity = group.severity,
                           .count = group.count,
                           .files = group.files,
                           .extent = extent_of(group),
                           .file = group.file,
                           .file_names = group.file_names});
    for (const Diagnostic& diagnostic : group.diagnostics)
      json.groups.back().diagnostics.push_back(diagnostic_json(diagnostic));
  }
  for (const SharedFile& file : report.evidence) json.evidence.push_back(file_json(report, file));
  return json;
}

std::string shared_markdown(const SharedReport& report, std::string_view link) {
  std::string text = "### proflens: " + tally_of(report) + "\n";
  for (const SharedGroup& group : report.groups) text += group_markdown(report, group);
  for (const SharedFile& file : report.evidence) text += file_markdown(report, file);
  return text + "\n[Open this report](<" + std::string(link) + ">)\n";
}

}  // namespace proflens::link
