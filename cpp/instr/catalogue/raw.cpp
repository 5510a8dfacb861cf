#include "instr/catalogue/tables.hpp"

namespace proflens::catalogue {
namespace {

constexpr std::string_view kAppendedAdvice =
    "something else wrote to the same file: put `%p` or `%m` in `LLVM_PROFILE_FILE`, and do not "
    "send the program's output there";

constexpr ReasonEntry kRawReasons[] = {
    {InstrReason::ImpossibleSectionSize, "impossible-section-size", Code::Malformed,
     Severity::Error, "bad_header",
     "impossible size in the header: {field} is {value}, and no section can exceed {bound|byte}",
     kDamageAdvice},
    {InstrReason::BinaryIdsUnaligned, "binary-ids-unaligned", Code::Malformed, Severity::Error,
     "bad_header", "the size of the binary ids is not a multiple of 8: it is {value}",
     kDamageAdvice},
    {InstrReason::BinaryIdEmpty, "binary-id-empty", Code::Malformed, Severity::Error, "malformed",
     "a binary id is empty: its length is 0", kDamageAdvice},
    {InstrReason::BinaryIdOverrun, "binary-id-overrun", Code::Malformed, Severity::Error,
     "malformed", "a binary id overruns its section: its length is {value}, with {bound|byte} left",
     kDamageAdvice},
    {InstrReason::BinaryIdNoRoomForLength, "binary-id-no-room-for-length", Code::Malformed,
     Severity::Error, "malformed",
     "no room for the length of a binary id: it takes 8 bytes, with {bound|byte} left",
     kDamageAdvice},
    {InstrReason::ZeroCounters, "zero-counters", Code::Malformed, Severity::Error, "malformed",
     "the number of counters is zero[ in function \"{function}\"]: every function has at least 1",
     "[correct or remove the record at line {line}]\n"
     "if a script or tool rewrote the profile, make it drop whole records; otherwise produce the "
     "file again"},
    {InstrReason::CounterOffsetNegative, "counter-offset-negative", Code::Malformed,
     Severity::Error, "malformed",
     "the counter offset is negative[ in function \"{function}\"]: record {record} points "
     "{value|byte} before the counters section",
     kDamageAdvice},
    {InstrReason::CounterOffsetOutOfBounds, "counter-offset-out-of-bounds", Code::Malformed,
     Severity::Error, "malformed",
     "the counter offset is out of bounds[ in function \"{function}\"]: record {record} points to "
     "byte {value} of a counters section of {bound|byte}",
     kDamageAdvice},
    {InstrReason::CounterRangeOverrun, "counter-range-overrun", Code::Malformed, Severity::Error,
     "malformed",
     "the counter range leaves its section[ in function \"{function}\"]: record {record} has "
     "{value|counter}, with room for {bound}",
     kDamageAdvice},
    {InstrReason::BitmapOutOfBounds, "bitmap-out-of-bounds", Code::Malformed, Severity::Error,
     "malformed",
     "the bitmap is out of bounds[ in function \"{function}\"]: record {record} has {value|byte} "
     "at byte {bitmap_offset} of a bitmap section of {bound|byte}",
     kDamageAdvice},
    {InstrReason::RecordsOverlap, "records-overlap", Code::Malformed, Severity::Error, "",
     "the records overlap: between them they claim {value|byte} of counters and bitmaps, and the "
     "file has {bound}",
     kDamageAdvice},
    {InstrReason::TooManyValueSites, "too-many-value-sites", Code::Malformed, Severity::Error, "",
     "the records declare {value|value site}, which is too many for a file of {bound|byte}",
     kDamageAdvice},
    {InstrReason::EmptyFunctionName, "empty-function-name", Code::Malformed, Severity::Error,
     "malformed", "a function name is empty: every name has at least 1 byte", kDamageAdvice},
    {InstrReason::UnnamedRecord, "unnamed-record", Code::Malformed, Severity::Error, "",
     "a function has no name: record {record} has a name hash[, {name_hash},] that matches no name "
     "in the names section",
     kDamageAdvice},
    {InstrReason::NameBlockOverrun, "name-block-overrun", Code::Malformed, Severity::Error,
     "malformed",
     "a block of names overruns its section: block {block} does not fit in the {bound|byte} left",
     kDamageAdvice},
    {InstrReason::NameBlockCorrupt, "name-block-corrupt", Code::UncompressFailed, Severity::Error,
     "uncompress_failed",
     "the function names cannot be uncompressed: block {block} is damaged: {detail}",
     kDamageAdvice},
    {InstrReason::NamesTooLarge, "names-too-large", Code::LimitExceeded, Severity::Error, "",
     "the function names inflate past the limit of {limit|byte} for one profile",
     "instrument less of the program at a time, with `-fprofile-list`"},
    {InstrReason::AppendedNamesTooLarge, "appended-names-too-large", Code::LimitExceeded,
     Severity::Error, "",
     "the function names of the appended profiles inflate past the limit of {limit|byte} for a "
     "file of this size",
     "keep each run in a file of its own"},
    {InstrReason::ValueBlockUnaligned, "value-block-unaligned", Code::Malformed, Severity::Error,
     "malformed",
     "the size of a value block is not a positive multiple of 8[ in function \"{function}\"]: it "
     "is {value}",
     kDamageAdvice},
    {InstrReason::ValueBlockOverrun, "value-block-overrun", Code::Malformed, Severity::Error,
     "too_large",
     "a value block overruns its record[ in function \"{function}\"]: it takes {value|byte}, with "
     "{bound} left",
     kDamageAdvice},
    {InstrReason::InvalidValueKindCount, "invalid-value-kind-count", Code::Malformed,
     Severity::Error, "malformed",
     "the number of value kinds is invalid[ in function \"{function}\"]: it is {value}, and there "
     "are only {bound} kinds",
     kDamageAdvice},
    {InstrReason::InvalidValueKind, "invalid-value-kind", Code::Malformed, Severity::Error,
     "malformed",
     "a value kind is invalid[ in function \"{function}\"]: it is {value}, and the last kind is "
     "{bound}",
     kDamageAdvice},
    {InstrReason::RepeatedValueKind, "repeated-value-kind", Code::Malformed, Severity::Error,
     "malformed", "a value kind is repeated[ in function \"{function}\"]: kind {value} comes twice",
     kDamageAdvice},
    {InstrReason::KindRecordOverrun, "kind-record-overrun", Code::Malformed, Severity::Error,
     "malformed",
     "a value kind record overruns its block[ in function \"{function}\"]: it takes at least "
     "{value|byte}, with {bound} left",
     kDamageAdvice},
    {InstrReason::ValueSitesDiffer, "value-sites-differ", Code::Malformed, Severity::Error, "",
     "the value data does not match its record[ in function \"{function}\"]: it has {value|site} "
     "of kind {kind}, and the record declares {bound}",
     kDamageAdvice},
    {InstrReason::ValueDataMissing, "value-data-missing", Code::ValueDataMissing, Severity::Warning,
     "truncated",
     "the value data is missing: the profile ends at offset {offset}, where the data of "
     "{functions|function} should start; the counters are whole",
     "continuous mode (`%c`) and `__llvm_profile_write_buffer` never write value data: `proflens "
     "merge` takes such files as they are\n"
     "for llvm-profdata to take them, pass `-mllvm -disable-vp` to the instrumented build, and "
     "also to the build that uses the profile\n"
     "if the program uses neither, the file was cut at exactly this byte: fetch it again"},
    {InstrReason::NextHeaderTruncated, "next-header-truncated", Code::Truncated, Severity::Error,
     "malformed",
     "too little room for a next header: profile {profile} starts at offset {start} and the file "
     "ends at offset {offset}, missing at least {missing|byte}",
     "a library or child process was stopped while it appended its profile: run the program again "
     "and let it exit normally"},
    {InstrReason::NextHeaderNoRoom, "next-header-no-room", Code::Malformed, Severity::Error,
     "malformed",
     "too little room for a next header: the profile is followed by {value|byte}, and a header "
     "takes at least {bound}",
     kAppendedAdvice},
    {InstrReason::NextHeaderMagic, "next-header-magic", Code::Malformed, Severity::Error,
     "bad_magic",
     "the next header has another magic number: what follows at offset {offset} is {found}, not "
     "{expected}",
     kAppendedAdvice},
    {InstrReason::NextHeaderUnaligned, "next-header-unaligned", Code::UnusualLayout, Severity::Note,
     "malformed",
     "the next header is not aligned: profile {profile} starts at offset {offset}, which is not a "
     "multiple of 8",
     "nothing is lost, but llvm-profdata rejects this file: put `%m` in `LLVM_PROFILE_FILE` to "
     "give each library a file of its own"},
    {InstrReason::AppendedProfiles, "appended-profiles", Code::AppendedProfiles, Severity::Note, "",
     "the file holds {profiles} profiles, one after another[: they have raw versions {versions}]",
     "[no single llvm-profdata reads versions {versions}: put `%m` in `LLVM_PROFILE_FILE` to give "
     "each library a file of its own]"},
    {InstrReason::UnpaddedSection, "unpadded-section", Code::UnusualLayout, Severity::Note, "",
     "the {section} section is not padded to a multiple of 8 bytes, as LLVM {writers} wrote it: it "
     "has {length|byte}",
     ""},
    {InstrReason::ZerosBeforeNames, "zeros-before-names", Code::UnusualLayout, Severity::Note,
     "malformed",
     "the names section begins with {length|zero byte}, as linkers for Windows leave it",
     "nothing is lost, but llvm-profdata rejects this file: merge it with `proflens merge`"},
    {InstrReason::ZerosBeforeRecords, "zeros-before-records", Code::UnusualLayout, Severity::Note,
     "malformed",
     "the records begin {length|byte} after the start of the data section, as under a MinGW "
     "runtime that GCC has built",
     "nothing is lost, but llvm-profdata rejects this file: merge it with `proflens merge`, or "
     "build the profile runtime with clang"},
    {InstrReason::EarlyRelativePointers, "early-relative-pointers", Code::UnusualLayout,
     Severity::Note, "malformed",
     "the file says raw version 7 but has the relative counter pointers of version 8, as "
     "development builds of LLVM 14 wrote it",
     "nothing is lost, but no released llvm-profdata reads this file: merge it with `proflens "
     "merge`"},
    {InstrReason::ZerosAfterBuffer, "zeros-after-buffer", Code::UnusualLayout, Severity::Note, "",
     "the profile is followed by {length|zero byte}, probably the unused end of the buffer that it "
     "was written to",
     ""},
    {InstrReason::ZerosAfterProfile, "zeros-after-profile", Code::ZeroedData, Severity::Warning, "",
     "a further profile was probably never stored: profile {profile} is whole, and is followed by "
     "{length|zero byte} from offset {offset}",
     "if the program has instrumented libraries or forks, their counts are lost: run it again, and "
     "run `sync` before a virtual machine or device is shut down\n"
     "if this is the dump of a buffer, nothing is lost: copy only the "
     "`__llvm_profile_get_size_for_buffer()` bytes that are in use"},
    {InstrReason::IrFlagMissing, "ir-flag-missing", Code::MixedInstrumentation, Severity::Warning,
     "",
     "the header lacks the IR flag, but the function hashes are those of IR instrumentation: "
     "proflens reads it as an IR profile",
     "if the program writes its profile with code of its own, take the version word from "
     "`__llvm_profile_raw_version` and not from a constant: llvm-profdata makes a front-end "
     "profile of this file, which `-fprofile-use` does not match"},
    {InstrReason::NeedsCorrelation, "needs-correlation", Code::MissingCorrelationInfo,
     Severity::Error, "missing_correlation_info",
     "the profile has {counters|counter} but no functions: they were left in the program's "
     "{records_in}, by {mode} correlation",
     "merge it together with the program: `proflens merge {flag}=PROGRAM FILE -o out.profdata`, "
     "then open the result[; the program's build id is {build_id}]\n"
     "or build without `-profile-correlate` and `-debug-info-correlate`, so that profiles stand "
     "alone"},
    {InstrReason::UndescribedCounts, "undescribed-counts", Code::MissingCorrelationInfo,
     Severity::Warning, "",
     "the run has counts in {counters|counter} that the program does not describe, so some "
     "functions that ran are left out",
     "debug-info correlation needs `-g` for every instrumented source, and no `nodebug` on a "
     "function"},
};

}  // namespace

std::span<const ReasonEntry> raw_reasons() { return kRawReasons; }

}  // namespace proflens::catalogue
