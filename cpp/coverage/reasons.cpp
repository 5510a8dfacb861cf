#include "coverage/reasons.hpp"

namespace proflens {
namespace {

using enum CoverageReason;

constexpr std::string_view kBuildForCoverage =
    "build with `-fprofile-instr-generate -fcoverage-mapping`, or with rustc's "
    "`-C instrument-coverage`";
constexpr std::string_view kRunAgain = "delete the old profiles, and run the program again";

constexpr ReasonEntry kReasons[] = {
    {MappingMalformed, "mapping-malformed", Code::Malformed, Severity::Error, "",
     "the program's coverage mapping is damaged: {detail}",
     "copy the program again in binary mode, or build it again"},
    {MappingTooNew, "mapping-too-new", Code::UnsupportedVersion, Severity::Error, "",
     "the coverage mapping has version {value}, and the newest that proflens reads is {bound}",
     "update proflens, or use the llvm-cov of the compiler that built the program"},
    {RecordSkipped, "mapping-record-skipped", Code::Malformed, Severity::Warning, "",
     "a function[, \"{function}\",] is left out, since its mapping cannot be used: {detail}",
     "if the program is as it was built, this is a fault in the compiler"},
    {TooManyLines, "mapping-too-many-lines", Code::LimitExceeded, Severity::Error, "",
     "the mappings name {value} lines of source in all, and the limit is {bound}",
     "report on fewer programs at a time"},
    {MappingMissing, "mapping-missing", Code::NoCoverageMapping, Severity::Error, "",
     "the program has counters, but no coverage mapping: it was stripped, or built without "
     "`-fcoverage-mapping`",
     "give the copy from before stripping, which serves for the same runs\n"
     "or build with `-fprofile-instr-generate -fcoverage-mapping`"},
    {NotInstrumented, "mapping-not-instrumented", Code::NoCoverageMapping, Severity::Error, "",
     "this is compiled code without instrumentation: it has no counters and no coverage mapping",
     kBuildForCoverage},
    {NoProgram, "no-program", Code::NoCoverageMapping, Severity::Error, "",
     "there is no program with a coverage mapping among the inputs",
     "name the program that wrote the profiles, or the folder that holds it: a profile alone does "
     "not say where code is\n"
     "it must be built with `-fprofile-instr-generate -fcoverage-mapping`, or with rustc's "
     "`-C instrument-coverage`"},
    {NoSuchArchitecture, "no-such-architecture", Code::InvalidOption, Severity::Error, "",
     "the program has no code for the architecture that was asked for[, \"{text}\"]",
     "leave the architecture out, and the one that fits the profile is taken"},
    {WrongProgram, "wrong-program", Code::WrongProgram, Severity::Error, "",
     "the profile was written by none of the programs that were given: its build id[, "
     "{binary_id},] is not among theirs",
     "if the program was rebuilt since, delete the old profiles and run it again\n"
     "if the profile is another program's, name that one too"},
    {IrProfile, "ir-profile-for-coverage", Code::MixedInstrumentation, Severity::Error, "",
     "the profile has IR instrumentation (`-fprofile-generate`), whose counters say nothing about "
     "lines of source",
     kBuildForCoverage},
    {StaleHash, "stale-hash", Code::StaleFunction, Severity::Warning, "hash_mismatch",
     "a function[, \"{function}\",] is left out, since it is not the code that ran: its hash is "
     "{hash} in the program, and {profile_hash} in the profile",
     kRunAgain},
    {StaleCounters, "stale-counters", Code::StaleFunction, Severity::Warning, "",
     "a function[, \"{function}\",] is left out, since its mapping uses more than the "
     "{counters|counter} that it has in the profile",
     kRunAgain},
    {NegativeCount, "negative-count", Code::NegativeCount, Severity::Warning, "",
     "a function[, \"{function}\",] has {regions|count} below zero, the first on line "
     "{source_line}[ of {source}], and such code is taken as not covered",
     "if threads run it, build with `-fprofile-update=atomic`; `longjmp`, `fork` and signals can "
     "cause this too"},
    {IdleProgram, "idle-program", Code::SetAside, Severity::Note, "",
     "no run is this program's, so it may be left from an earlier build: that leaves out "
     "{functions|function} in sources that it shares with programs that ran",
     "if it is current, name it beside the folder"},
    {UnrelatedProfile, "unrelated-profile", Code::WrongProgram, Severity::Error, "",
     "the profiles are probably another program's: they have no function in common with those that "
     "were given",
     "name the program that wrote them"},
    {PartlyForeign, "partly-wrong-program", Code::WrongProgram, Severity::Warning, "",
     "a merged profile[, {file},] also holds the runs of a program that was not given[, with the "
     "build id {binary_id}]",
     "if that is an earlier build, its counts may mark the wrong lines: delete the old runs, and "
     "merge again"},
    {SharedRecord, "shared-record", Code::WrongProgram, Severity::Error, "",
     "two programs[, {first_file} and {second_file},] have different functions with one name[, "
     "\"{function}\",] and one hash, and the profiles do not say whose counts they hold: that "
     "leaves out {functions|function}",
     "give the raw runs instead of their merge, and link with `-Wl,--build-id`\n"
     "or report on each program with only its own profiles"},
    {TwoBuilds, "two-builds", Code::WrongProgram, Severity::Error, "",
     "two programs[, {first_file} and {second_file},] were probably built from different versions "
     "of a source[, {source}], so their lines cannot be added up",
     "delete the older program and its runs, or build it again\n"
     "if both are current, report on each with only its own profiles"},
};

}  // namespace

std::span<const ReasonEntry> catalogue_of(CoverageReason) { return kReasons; }

}  // namespace proflens
