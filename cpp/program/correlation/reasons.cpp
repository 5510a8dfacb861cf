#include "program/correlation/reasons.hpp"

namespace proflens {
namespace {

constexpr std::string_view kSameLink =
    "give the very program that wrote the run, since another link puts the counters in another "
    "order; or run this program again";

constexpr ReasonEntry kReasons[] = {
    {CorrelationReason::OtherBuildId, "correlation-other-build-id", Code::WrongProgram,
     Severity::Error, "",
     "the run has only counters, and its build id[, {build_id},] is not that of any program "
     "given[: {program} has {program_id}]",
     kSameLink},
    {CorrelationReason::OtherCounters, "correlation-other-counters", Code::WrongProgram,
     Severity::Error, "",
     "the run is not from the program[ {program}]: it has {run_has}, and the program {program_has}",
     kSameLink},
    {CorrelationReason::SeveralFit, "correlation-several-fit", Code::MissingCorrelationInfo,
     Severity::Error, "",
     "the run has only counters, and no build id tells which program wrote them: more than one has "
     "as many[, such as {program} and {other_program}]",
     "merge each program's runs on their own, with one architecture of a universal file; or link "
     "with `-Wl,--build-id`"},
    {CorrelationReason::NoRecords, "correlation-no-records", Code::MissingCorrelationInfo,
     Severity::Error, "", "the run has only counters, and the program[ {program}] has no {what}",
     "give the program as it was before it was stripped, or its separate debug file or dSYM\n"
     "debug-info correlation needs `-g` when compiling"},
    {CorrelationReason::OtherRecordSize, "correlation-other-record-size",
     Code::MissingCorrelationInfo, Severity::Error, "",
     "the program[ {program}] has {value|byte} of records, but one of raw version {version} has "
     "{bound}",
     "link the profile runtime of the release that compiled the program"},
    {CorrelationReason::ProgramUnreadable, "correlation-program-unreadable",
     Code::MissingCorrelationInfo, Severity::Error, "",
     "the run has only counters, and its program[ {program}] cannot be read[: {why}]",
     "copy the program again in binary mode"},
};

}  // namespace

std::span<const ReasonEntry> catalogue_of(CorrelationReason) { return kReasons; }

}  // namespace proflens
