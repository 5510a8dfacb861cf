#include "instr/doctor/health.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/diagnostics/name_samples.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/model/front_end_hash.hpp"
#include "instr/model/saturation.hpp"

namespace proflens {
namespace {

void check_execution(const Profile& profile, bool is_one_run, Findings& findings) {
  const auto is_set = [](uint64_t count) { return count != 0; };
  if (profile.functions.empty() || std::ranges::any_of(profile.counters, is_set)) return;
  findings.add(Diagnostic(is_one_run ? InstrReason::IdleRun : InstrReason::NothingExecuted)
                   .with("functions", uint64_t{profile.functions.size()})
                   .with("counters", uint64_t{profile.counters.size()}));
}

/// An IR hash is made of checksums that fill 60 bits; a small front-end hash is a few codes.
void check_hash_shapes(const Profile& profile, Findings& findings) {
  constexpr uint64_t kNeverIr = uint64_t{1} << 28;
  constexpr uint64_t kRarelyIr = uint64_t{1} << 44;
  if (!profile.has(flags::kIr)) return;
  NameSamples suspects;
  bool is_sure = false;
  bool has_ir_hash = false;
  for (const Function& function : profile.functions) {
    const bool is_row = is_row_of_codes(function.hash);
    if (is_row && function.hash < kRarelyIr) suspects.add(profile.name_of(function));
    is_sure |= is_row && function.hash < kNeverIr;
    has_ir_hash |= !is_row && function.hash >= kRarelyIr;
  }
  if (!is_sure || !has_ir_hash) return;
  findings.add(Diagnostic(InstrReason::FrontEndHashes)
                   .with("count", suspects.count)
                   .with("records", uint64_t{profile.functions.size()})
                   .with_private("functions", std::move(suspects.first)));
}

/// The version with the most functions is taken for the program's, and the others for libraries.
void name_foreign_parts(Reading& reading) {
  std::map<uint32_t, uint64_t> functions_by_version;
  for (const PartInfo& part : reading.info.parts)
    functions_by_version[part.version] += part.functions;
  const uint32_t usual = std::ranges::max_element(functions_by_version, {}, [](const auto& entry) {
                           return std::pair(entry.second, entry.first);
                         })->first;
  const Profile& profile = *reading.profile;
  size_t next = 0;
  uint64_t number = 0;
  for (const PartInfo& part : reading.info.parts) {
    const auto functions =
        std::span(profile.functions).subspan(next, static_cast<size_t>(part.functions));
    next += functions.size();
    ++number;
    if (part.version == usual || functions.empty()) continue;
    NameSamples names;
    for (const Function& function : functions) names.add(profile.name_of(function));
    reading.findings.add(
        Diagnostic(InstrReason::ForeignPart)
            .at(Section::Header, {part.range.offset, kPreambleBytes})
            .with("profile", number)
            .with("version", uint64_t{part.version})
            .with("writers", llvm_range(releases_writing(Format::Raw, part.version)))
            .with("count", names.count)
            .with_private("functions", std::move(names.first)));
  }
}

void note_repeated_runs(Reading& reading) {
  const std::vector<PartInfo>& parts = reading.info.parts;
  std::set<std::pair<std::string_view, std::string_view>> programs;
  for (size_t index = 0; index < parts.size(); ++index) {
    const raw::Part part = *part_at(reading.content, parts[index].range.offset);
    if (parts[index].functions == 0 ||
        programs
            .emplace(as_text(part.bytes(Section::BinaryIds)), as_text(part.bytes(Section::Names)))
            .second) {
      continue;
    }
    reading.findings = reading.findings.rewritten([&](Diagnostic other) {
      const bool says_less =
          other.reason == InstrReason::AppendedProfiles && reading.info.versions.size() == 1;
      return says_less ? std::nullopt : std::optional(std::move(other));
    });
    reading.findings.add(Diagnostic(InstrReason::RepeatedRuns)
                             .at(Section::Header, {part.start(), kPreambleBytes})
                             .with("profiles", uint64_t{parts.size()})
                             .with("profile", uint64_t{index + 1})
                             .with("second_header", part.start()));
    return;
  }
}

}  // namespace

void check_health(std::string_view name, bool is_among_others, Reading& reading) {
  const Profile& profile = *reading.profile;
  const Format format = *reading.info.format;
  if (format != Format::Indexed && name.ends_with(".profdata")) {
    reading.findings.add(Diagnostic(InstrReason::MisleadingExtension)
                             .at(Section::Header, clipped({0, 8}, reading.content.size()))
                             .with("format", name_of(format)));
  }
  check_execution(profile, is_among_others && format == Format::Raw, reading.findings);
  if (format != Format::Raw) {
    for (const Saturation& found : find_saturation(profile))
      reading.findings.add(found.describe(profile));
    return;
  }
  check_hash_shapes(profile, reading.findings);
  if (reading.info.versions.size() > 1) name_foreign_parts(reading);
  if (reading.info.parts.size() > 1) note_repeated_runs(reading);
}

}  // namespace proflens
