#include "workspace/link/collector.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/diagnostics/limits.hpp"
#include "base/diagnostics/name_samples.hpp"
#include "input/byte_report.hpp"
#include "workspace/link/fragment.hpp"
#include "workspace/link/payload.hpp"
#include "workspace/link/redaction.hpp"

namespace proflens::link {
namespace {

/// Chats, mail and some servers cut a longer address.
constexpr size_t kLongestLink = 1999;
constexpr size_t kMostRegions = 32;
constexpr size_t kMostDiagnostics = 3;

/// Keeps the regions around the one at `focus`, and joins those before and those after.
void fold(std::vector<SharedRegion>& regions, uint64_t focus, size_t most) {
  if (regions.size() <= most) return;
  size_t at = 0;
  for (uint64_t end = regions[0].length; at + 1 < regions.size() && end <= focus;)
    end += regions[++at].length;
  const size_t first = std::min(at - std::min(at, most / 2), regions.size() - most);
  const auto join = [&](size_t from, size_t to) {
    if (to - from < 2) return;
    SharedRegion joined{"others"};
    for (size_t index = from; index < to; ++index) {
      joined.length += regions[index].length;
      joined.missing += regions[index].missing;
    }
    regions[from] = joined;
    regions.erase(regions.begin() + static_cast<ptrdiff_t>(from + 1),
                  regions.begin() + static_cast<ptrdiff_t>(to));
  };
  join(first + most - 1, regions.size());
  join(0, first + 1);
}

uint64_t focus_of(std::span<const Diagnostic> diagnostics) {
  uint64_t focus = 0;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.range && (focus == 0 || diagnostic.severity == Severity::Error))
      focus = diagnostic.range->offset;
  }
  return focus;
}

Evidence evidence_from(const Inspection& file, Bytes bytes, uint64_t number) {
  SharedFile shared{number,           excerpt(file.name), file.size,
                    file.info.format, file.info.versions, file.info.gzipped};
  if (file.profile) {
    shared.functions = file.profile->functions.size();
    shared.flags = file.profile->flags;
  }
  if (file.sample_profile() != nullptr) shared.functions = file.sample_profile()->functions.size();
  if (file.salvage) shared.salvage = file.salvage->prospect();
  const ByteMap map = map_of(file, bytes);
  const uint64_t focus = focus_of(file.findings.kept());
  std::erase_if(shared.versions, [](uint32_t version) { return version > kLargestSharedVersion; });
  uint64_t extent = map.file().size();
  for (const Region& region : map.regions()) {
    shared.regions.push_back(
        {std::string(region.id), region.range.length, region.missing, region.profile});
    // A magic number inside a file of another kind is followed by that file's data.
    if (file.info.format && region.id == name_of(Section::Header) &&
        (shared.header.empty() || region.range.offset <= focus)) {
      shared.header_offset = region.range.offset;
      SharedHeader header = redact_header(slice(map.file(), region.range));
      shared.header = std::move(header.bytes);
      // No header has the size of a last section, such as the value data.
      extent =
          std::max<uint64_t>(map.file().size(), region.range.offset + 2 * header.declared_size);
    }
  }
  for (SharedRegion& region : shared.regions) {
    if (region.missing > std::max<uint64_t>(extent, UINT16_MAX)) region.missing = 0;
  }
  fold(shared.regions, focus, kMostRegions);
  return {std::move(shared), extent};
}

}  // namespace

Collector::Collector(const Release* consumer) {
  if (consumer != nullptr) totals_.consumer = consumer->llvm;
}

void Collector::add(const Inspection& file, Bytes bytes) {
  const uint64_t number = ++totals_.files;
  if (file.findings.reaches(Severity::Error)) {
    ++totals_.with_errors;
  } else if (file.findings.reaches(Severity::Warning)) {
    ++totals_.with_warnings;
  }
  if (tally(file.findings, number, file.name) || number == 1) {
    evidence_.emplace(number, evidence_from(file, bytes, number));
  }
}

void Collector::add_together(const Findings& findings) { tally(findings, 0, ""); }

bool Collector::tally(const Findings& findings, uint64_t file, std::string_view name) {
  bool is_evidence = false;
  std::set<Code> seen;
  for (const Diagnostic& diagnostic : findings.kept()) {
    const Code code = diagnostic.code();
    auto group = std::ranges::find(groups_, code, &SharedGroup::code);
    if (group == groups_.end()) group = groups_.insert(group, {code});
    if (group->count++ == 0 || diagnostic.severity > group->severity) {
      group->severity = diagnostic.severity;
      group->file = file;
      group->diagnostics.clear();
      is_evidence = true;
    }
    if (group->file == file && group->diagnostics.size() < kMostDiagnostics)
      group->diagnostics.push_back(diagnostic);
    if (!seen.insert(code).second) continue;
    if (findings.omitted().contains(code)) group->count += findings.omitted().at(code);
    if (file > 0 && group->files++ < NameSamples::kMostKept)
      group->file_names.push_back(excerpt(name));
  }
  return is_evidence;
}

SharedReport Collector::report(Allowance allowance, bool with_names) const {
  SharedReport report = totals_;
  report.groups = groups_;
  std::ranges::stable_sort(report.groups, std::greater(), &SharedGroup::severity);
  const auto include = [&](uint64_t number, uint64_t focus) {
    if (!evidence_.contains(number) ||
        std::ranges::count(report.evidence, number, &SharedFile::number) > 0)
      return;
    SharedFile& file = report.evidence.emplace_back(evidence_.at(number).file);
    fold(file.regions, focus, allowance.regions);
    if (!with_names) file.name.clear();
  };
  for (size_t rank = 0; SharedGroup& group : report.groups) {
    const size_t kept =
        rank++ < allowance.groups ? std::min(allowance.diagnostics, group.diagnostics.size()) : 0;
    group.diagnostics.erase(group.diagnostics.begin() + static_cast<ptrdiff_t>(kept),
                            group.diagnostics.end());
    if (kept == 0) group.file = 0;
    include(group.file, focus_of(group.diagnostics));
    if (with_names) continue;
    group.file_names.clear();
    // The numbers of a finding across files are counts of inputs and functions.
    const uint64_t extent = group.file == 0 ? UINT64_MAX : evidence_.at(group.file).extent;
    for (Diagnostic& diagnostic : group.diagnostics) redact(diagnostic, extent);
  }
  if (report.groups.empty()) include(1, 0);
  return report;
}

std::string Collector::link(std::string_view site, bool with_names) const {
  constexpr Allowance kAllowances[] = {
      {3, kMostDiagnostics, kMostRegions}, {3, 1, 16}, {2, 1, 16}, {1, 1, 8}};
  const std::string start = std::string(site.substr(0, site.find('#'))) + "#";
  std::string link;
  for (const Allowance allowance : kAllowances) {
    const SharedReport shared = report(allowance, with_names);
    link = start + write_fragment(shared);
    if (with_names ? write_payload(shared).size() <= limits::kLinkPayloadBytes
                   : link.size() <= kLongestLink)
      break;
  }
  return link;
}

}  // namespace proflens::link
