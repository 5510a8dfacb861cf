#include <algorithm>
#include <utility>

#include "base/diagnostics/name_samples.hpp"
#include "base/diagnostics/wording.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/doctor/causes/causes.hpp"
#include "instr/doctor/mixed_records.hpp"
#include "instr/doctor/name_recovery.hpp"

namespace proflens::causes {
namespace {

/// The releases that write records like these.
std::span<const Release> generation_of(const raw::Layout& layout) {
  const auto writes_alike = [&](const Release& release) {
    const raw::Layout* const own = raw::layout_of(release.raw);
    return own != nullptr && have_alike_records(*own, layout);
  };
  const auto releases = all_releases();
  const auto first = std::ranges::find_if(releases, writes_alike);
  return {first, std::find_if_not(first, releases.end(), writes_alike)};
}

/// "raw 9 for LLVM 18 and raw 10 for LLVM 19 to 22".
std::string raw_versions_of(std::span<const Release> releases) {
  std::vector<std::string> versions;
  while (!releases.empty()) {
    const auto writers = releases_writing(Format::Raw, releases.front().raw);
    versions.push_back("raw " + std::to_string(writers.front().raw) + " for LLVM " +
                       llvm_range(writers));
    releases = releases.subspan(writers.size());
  }
  return listed(versions);
}

}  // namespace

Verdict mixed_compilers(const Reading& reading) {
  const auto part = reading.fault ? reading.suspect_part() : std::nullopt;
  if (!part || !part->check_whole()) return std::nullopt;
  NameTable names;
  recover_names(part->bytes(Section::Names), names);
  const std::vector<PlacedRecord> records = walk_mixed_records(*part, names);
  if (records.empty()) return std::nullopt;

  const PlacedRecord* first = nullptr;
  NameSamples foreign;
  bool are_all_newer = true;
  for (const PlacedRecord& placed : records) {
    are_all_newer &= placed.layout->version > part->version();
    if (placed.layout == part->layout) continue;
    if (first == nullptr) first = &placed;
    foreign.add(names.text_of_ref(placed.record.name_ref));
  }
  return Diagnosis{
      Diagnostic(are_all_newer ? InstrReason::OutdatedWriter : InstrReason::ForeignRecords)
          .at(Section::Data, first->range)
          .with("header_version", uint64_t{part->version()})
          .with("header_writers", llvm_range(releases_writing(Format::Raw, part->version())))
          .with("header_records", part->header[raw::NumData])
          .with("records", uint64_t{records.size()})
          .with("foreign_records", foreign.count)
          .with("record_size", first->range.length)
          .with("writers", llvm_range(generation_of(*first->layout)))
          .with("raw_versions", raw_versions_of(generation_of(*first->layout)))
          .with_private("functions", std::move(foreign.first)),
      {.pieces = {{0, reading.content.size()}}}};
}

}  // namespace proflens::causes
