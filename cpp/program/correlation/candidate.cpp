#include "program/correlation/candidate.hpp"

#include <fmt/format.h>

#include "base/diagnostics/wording.hpp"
#include "program/correlation/reasons.hpp"
#include "program/dwarf/reasons.hpp"

namespace proflens::program {
namespace {

Failure other_counters(const std::string& program, const std::string& run_has,
                       const std::string& program_has) {
  return fail(Diagnostic(CorrelationReason::OtherCounters)
                  .with("run_has", run_has)
                  .with("program_has", program_has)
                  .with_private("program", program));
}

std::string describe_target(uint64_t pointer_size, ByteOrder order) {
  return fmt::format("{}-bit {}-endian pointers", 8 * pointer_size,
                     order == ByteOrder::Little ? "little" : "big");
}

}  // namespace

Diagnostic blame_program(Diagnostic fault, const std::string& name) {
  if (fault.code() != Code::MissingCorrelationInfo && fault.reason != DwarfReason::SectionTooLarge)
    fault = Diagnostic(CorrelationReason::ProgramUnreadable).with_private("why", message_of(fault));
  return std::move(fault).with_private("program", name);
}

Result<> Candidate::check_target(const raw::Part& run) const {
  const uint64_t pointer_size = run.signature.pointer_size();
  if (pointer_size == image_.pointer_size && run.signature.order == image_.order) return {};
  return other_counters(name_, describe_target(pointer_size, run.signature.order),
                        describe_target(image_.pointer_size, image_.order));
}

Result<> Candidate::check_fit(const raw::Part& run) const {
  TRY(check_target(run));
  const uint64_t bytes = copied_by_runs(image_, kCounters).length;
  const uint64_t count = saturating_add(bytes, run.counter_size() - 1) / run.counter_size();
  if (count == run.header[raw::NumCounters]) return {};
  return other_counters(name_, counted(run.header[raw::NumCounters], "counter"),
                        counted(count, "counter"));
}

Result<const raw::RecordSections*> Candidate::read(const raw::Part& run, dwarf::Unzstd unzstd,
                                                   RecordTable& table) {
  // Only IR instrumentation sets the flag, so without it either method may have been used.
  const bool is_flagged = run.has(flags::kDebugCorrelation);
  if (!is_flagged) TRY(add_from_sections(image_, *file_, run, table));
  if (table.empty()) TRY(add_from_debug_info(image_, *file_, unzstd, table));
  if (!table.empty()) return table.finish();
  return fail(Diagnostic(CorrelationReason::NoRecords)
                  .with("what", is_flagged ? "debug info about them"
                                           : "records of them, in a section or in debug info"));
}

Result<const raw::RecordSections*> Candidate::records_for(const raw::Part& run,
                                                          dwarf::Unzstd unzstd) {
  TRY(check_target(run));
  auto& [table, sections] =
      readings_[{run.version(), run.counter_size(), run.has(flags::kDebugCorrelation)}];
  if (table == nullptr) {
    table = std::make_unique<RecordTable>(image_, run);
    sections = read(run, unzstd, *table);
    if (!sections) sections = fail(blame_program(std::move(sections.error()), name_));
  }
  return sections;
}

}  // namespace proflens::program
