#include "workspace/catalogues.hpp"

#include "base/bytes/zlib.hpp"
#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/transport_reasons.hpp"
#include "coverage/reasons.hpp"
#include "coverage/report/reasons.hpp"
#include "heap/reasons.hpp"
#include "input/reasons.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/model/section.hpp"
#include "paths/reasons.hpp"
#include "program/correlation/reasons.hpp"
#include "program/dwarf/reasons.hpp"
#include "program/reasons.hpp"
#include "sample/formats/layout.hpp"
#include "sample/reasons.hpp"
#include "workspace/gate_reasons.hpp"

namespace proflens {

std::vector<std::span<const ReasonEntry>> all_catalogues() {
  return {catalogue_of(FileReason{}),        catalogue_of(InstrReason{}),
          catalogue_of(OtherFileReason{}),   catalogue_of(ProgramReason{}),
          catalogue_of(CorrelationReason{}), catalogue_of(DwarfReason{}),
          catalogue_of(ReportReason{}),      catalogue_of(PathReason{}),
          catalogue_of(TransportReason{}),   catalogue_of(CoverageReason{}),
          catalogue_of(SampleReason{}),      catalogue_of(HeapReason{}),
          catalogue_of(GateReason{})};
}

std::span<const Reason> all_reasons() {
  static const std::vector<Reason> reasons = [] {
    std::vector<Reason> all;
    for (const auto catalogue : all_catalogues()) {
      for (const ReasonEntry& entry : catalogue) all.emplace_back(entry);
    }
    return all;
  }();
  return reasons;
}

std::span<const SectionId> all_sections() {
  static const std::vector<SectionId> sections = [] {
    std::vector<SectionId> all{kGzipSection};
    for (const std::string_view id : kSectionIds) all.emplace_back(id);
    all.insert(all.end(), {kMappingSection, kRegionsSection, kSegmentsSection, kAllocationsSection,
                           kStacksSection, kMemProfSection});
    for (const sample::SectionSpec& spec : sample::kSections) {
      if (std::ranges::count(all, SectionId(spec.id)) == 0) all.emplace_back(spec.id);
    }
    return all;
  }();
  return sections;
}

}  // namespace proflens
