#include "program/document.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "program/reasons.hpp"

namespace proflens {

ProgramDocument::ProgramDocument(std::string name, ByteSource& file)
    : name_(std::move(name)), size_(file.size()) {
  if (auto images = program::read_images(file)) {
    images_ = *std::move(images);
    if (std::ranges::none_of(images_, &program::Image::is_instrumented))
      findings_.add(Diagnostic(ProgramReason::NotInstrumented));
  } else {
    findings_.add(std::move(images.error()));
  }
}

json::ProgramReport ProgramDocument::report() const {
  return program_json(name_, size_, images_, findings_);
}

json::ProgramReport program_json(std::string name, uint64_t size,
                                 std::span<const program::Image> images, const Findings& findings) {
  json::ProgramReport report{
      .name = std::move(name),
      .size = size,
      .status = status_json(findings),
      .format_label = std::string(images.empty() ? "unreadable" : images[0].format),
      .findings = {findings_json(findings)}};
  // An archive has many images of each.
  std::set<std::string_view> architectures{""};
  for (const program::Image& image : images) {
    if (architectures.insert(image.architecture).second)
      report.format_label.append(", ").append(image.architecture);
    report.linked |= image.is_linked;
    report.instrumented |= image.is_instrumented;
    report.coverage_mapping |= std::ranges::any_of(image.sections, [](const auto& section) {
      return program::purpose_of(section.name) == program::kCoverageMapping;
    });
    if (!image.build_id.empty())
      report.binary_ids.push_back(to_hex(as_bytes(excerpt(image.build_id))));
    report.sections += image.sections.size();
  }
  return report;
}

Listing<json::SectionRow> ProgramDocument::sections() const {
  std::vector<json::SectionRow> rows;
  for (const program::Image& image : images_) {
    for (const program::Section& section : image.sections) {
      rows.push_back({section.name, image.architecture, program::purpose_of(section.name),
                      section.range.offset, section.range.length});
    }
  }
  std::ranges::stable_partition(rows, [](const auto& row) { return !row.purpose.empty(); });
  using enum ColumnType;
  const size_t size = rows.size();
  return {{{"section", "Section", Text},
           {"architecture", "Architecture", images_.size() > 1 ? Text : Detail},
           {"purpose", "Holds", Text},
           {"offset", "Offset", Number},
           {"size", "Bytes in the file", Number}},
          size,
          [rows = std::move(rows)](size_t index) { return rows[index]; }};
}

}  // namespace proflens
