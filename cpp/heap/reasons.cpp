#include "heap/reasons.hpp"

namespace proflens {
namespace {

constexpr ReasonEntry kReasons[] = {
    {HeapReason::UnknownVersion, "heap-unknown-version", Code::UnsupportedVersion, Severity::Error,
     "unsupported_version",
     "this MemProf data has {format} version {version}, and proflens reads {known}",
     "update proflens, or use the llvm-profdata of the compiler that wrote the file"},
    {HeapReason::Malformed, "heap-malformed", Code::Malformed, Severity::Error, "malformed",
     "the {section} section of this heap profile is malformed: {detail}", kDamageAdvice},
    {HeapReason::StackTooDeep, "heap-stack-too-deep", Code::LimitExceeded, Severity::Error, "",
     "a call stack has more than the limit of {limit|frame}",
     "the runtime cuts a stack long before that, so the file is probably damaged"},
    {HeapReason::NoAllocations, "heap-no-allocations", Code::NoFunctions, Severity::Warning, "",
     "the heap profile holds no allocations",
     "pass `-fmemory-profile` when compiling as well as when linking"},
    {HeapReason::ReaderRefuses, "heap-reader-refuses", Code::RawVersionMismatch, Severity::Error,
     "unsupported_version",
     "the llvm-profdata of LLVM {tool} does not read version {version} of raw heap profiles",
     "use that of LLVM {readers}"},
    {HeapReason::RawNotMerged, "heap-raw-not-merged", Code::UnsupportedData, Severity::Error, "",
     "this is a raw MemProf profile, and proflens does not turn those into indexed ones: that "
     "needs the program's line tables",
     "index each with `llvm-profdata merge FILE --profiled-binary PROGRAM -o FILE.memprofdata`, "
     "and merge the results with proflens"},
    {HeapReason::NotCompared, "heap-not-compared", Code::UnsupportedData, Severity::Error, "",
     "the file[ \"{file}\"] holds only MemProf data, which proflens does not compare",
     "`proflens show --allocation-sites --csv` gives a table of each file to compare"},
    {HeapReason::NoHeapData, "no-heap-data", Code::InvalidOption, Severity::Error, "",
     "the file holds no MemProf data",
     "build with `-fmemory-profile`, and open the file that the program writes"},
    {HeapReason::WrongProgram, "heap-wrong-program", Code::WrongProgram, Severity::Error, "",
     "the program[ \"{program}\"] is none of those that the heap profile lists[: the first of them "
     "has the build id {build_id}]",
     "name the very build that ran, or leave it out to see addresses in the place of names"},
    {HeapReason::NoNames, "heap-no-names", Code::WrongProgram, Severity::Warning, "",
     "the files that were given for their names have that of no frame",
     "give the program that ran, from before it was stripped; another profile serves only for an "
     "indexed file"},
    {HeapReason::CannotWrite, "heap-cannot-write", Code::UnsupportedData, Severity::Error, "",
     "nothing was written: {target} cannot hold the MemProf data of an input[, \"{file}\"]",
     "write an indexed profile for LLVM 15 or later, or pass `--drop-memprof` to merge the "
     "counters alone"},
    {HeapReason::LeftOut, "heap-left-out", Code::DataDropped, Severity::Warning, "",
     "the merged MemProf data lacks {what}, because {why}", ""},
    {HeapReason::NotWeighted, "heap-not-weighted", Code::DataDropped, Severity::Note, "",
     "the weight of an input[, \"{file}\",] does not apply to its MemProf data", ""},
};

}  // namespace

std::span<const ReasonEntry> catalogue_of(HeapReason) { return kReasons; }

}  // namespace proflens
