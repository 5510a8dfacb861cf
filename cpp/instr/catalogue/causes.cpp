#include "instr/catalogue/tables.hpp"

namespace proflens::catalogue {
namespace {

constexpr std::string_view kZeroedAdvice =
    "the machine or its storage stopped before the data reached the disk: run the program again, "
    "and run `sync` before a virtual machine or device is shut down\n"
    "if this is a copy, fetch it again when the transfer has finished";
constexpr std::string_view kOwnFileAdvice =
    "give each process a file of its own: `LLVM_PROFILE_FILE=default-%p-%m.profraw`, or "
    "`default-%m.profraw` to let the runtime merge under a lock";
constexpr std::string_view kBinaryModeAdvice =
    "copy the file again in binary mode; for Git, add the lines `*.profraw binary` and `*.profdata "
    "binary` to .gitattributes and commit the original again\n"
    "with adb, use `adb pull` or `adb exec-out`, and with docker or ssh, leave out `-t`";
constexpr std::string_view kDecoderAdvice =
    "fetch the original again as bytes: open it with \"rb\", or take an HTTP response's content "
    "and not its text";
constexpr std::string_view kStrayAdvice =
    "keep the profile apart from the program's output: write it to a file of its own, and send "
    "logs to standard error";

constexpr ReasonEntry kCauseReasons[] = {
    {InstrReason::AllZeros, "all-zeros", Code::ZeroedData, Severity::Error, "unrecognized_format",
     "the file was never stored: all of its {length|byte} are zero", kZeroedAdvice},
    {InstrReason::ZeroedRange, "zeroed-range", Code::ZeroedData, Severity::Error, "malformed",
     "part of the file was[ {certainty}] never stored: from offset {offset}, in the {section} "
     "section, "
     "{length|zero byte} stand where data should be",
     kZeroedAdvice},
    {InstrReason::ZeroedCounters, "zeroed-counters", Code::ZeroedData, Severity::Error, "",
     "part of the file was probably never stored: the counts add up to less than its summary says, "
     "and {length|zero byte} stand among the records from offset {offset}",
     kZeroedAdvice},
    {InstrReason::HeaderInsideProfile, "header-inside-profile", Code::ConcurrentWriters,
     Severity::Error, "malformed",
     "two processes[ {certainty}] wrote to this file: a second header stands at offset {offset}, "
     "inside the "
     "{section} section of the profile before it",
     kOwnFileAdvice},
    {InstrReason::HeadlessRun, "headless-run", Code::ConcurrentWriters, Severity::Error,
     "bad_magic",
     "two processes wrote to this file: the {length|byte} from offset {offset} are the end of "
     "another run of the same program, whose beginning was erased",
     kOwnFileAdvice},
    {InstrReason::PagesInserted, "pages-inserted", Code::ConcurrentWriters, Severity::Error,
     "malformed",
     "two processes probably wrote to this file: the names stand {displacement|byte} after offset "
     "{offset}, where the header puts them",
     kOwnFileAdvice},
    {InstrReason::RepeatedRuns, "repeated-runs", Code::ConcurrentWriters, Severity::Note, "",
     "the file holds {profiles} whole profiles, and profile {profile} is another run of the same "
     "program as an earlier one: all are read",
     "a forked child appends to its parent's file, even under `%p`, and processes that exit "
     "together can damage it: put `%m` in `LLVM_PROFILE_FILE`, which adds their runs under a lock"},
    {InstrReason::ForeignPart, "foreign-part", Code::AppendedProfiles, Severity::Note, "",
     "profile {profile} comes from a library of another release: it has raw version {version}, "
     "from LLVM {writers}, and {count|function}[, such as {functions}]",
     "look for those functions among the program's shared libraries, and build that library with "
     "the program's compiler, or without instrumentation"},
    {InstrReason::ForeignRecords, "foreign-records", Code::MixedCompilers, Severity::Error,
     "malformed",
     "the program was built by two generations of compilers: its runtime wrote raw version "
     "{header_version}, but {foreign_records} of {records|record} have the layout of LLVM "
     "{writers}[: {functions}]",
     "build the objects or static libraries that define those functions with the compiler that "
     "links the program (LLVM {header_writers}), or without instrumentation"},
    {InstrReason::OutdatedWriter, "outdated-writer", Code::MixedCompilers, Severity::Error,
     "malformed",
     "the profile's writer is older than the compiler: it wrote raw version {header_version}, but "
     "the layout of its {records|record} is that of LLVM {writers}",
     "if the program writes its profile with code of its own, as firmware does, update that to the "
     "compiler's raw version: {raw_versions}\n"
     "otherwise link with the profile runtime of the compiler that built the objects"},
    {InstrReason::WrongVersionWord, "wrong-version-word", Code::Malformed, Severity::Error,
     "malformed",
     "the version in the header is[ {certainty}] not that of the content: the header says "
     "{header_version}, but "
     "the file reads whole as version {layout_version}",
     "if the version was edited, put {layout_version} back, and convert the file with `proflens "
     "merge --llvm N`; otherwise a development build of LLVM wrote it, so use a released one"},
    {InstrReason::WrongHeaderField, "wrong-header-field", Code::Malformed, Severity::Error,
     "bad_header",
     "a field of the header is probably damaged: {field} is {value}, but the file reads whole with "
     "{fitting}",
     kDamageAdvice},
    {InstrReason::CarriageReturnsAdded, "carriage-returns-added", Code::TextModeDamage,
     Severity::Error, "malformed",
     "line endings were converted in a binary file: {bytes_inserted|carriage return} were put "
     "before its line feeds, the first at offset {offset}[, and the profile stands among "
     "{surroundings}]",
     kBinaryModeAdvice},
    {InstrReason::CarriageReturnsRemoved, "carriage-returns-removed", Code::TextModeDamage,
     Severity::Error, "malformed",
     "line endings were probably converted in a binary file: at least {bytes_removed|byte} went "
     "missing before the {section} section, and no line feed has a carriage return before it",
     kBinaryModeAdvice},
    {InstrReason::LineFeedsReplaced, "line-feeds-replaced", Code::TextModeDamage, Severity::Error,
     "malformed",
     "line endings were probably converted in a binary file: it has {carriage_returns|carriage "
     "return} and not one line feed",
     kBinaryModeAdvice},
    {InstrReason::ZerosRemoved, "zeros-removed", Code::TextModeDamage, Severity::Error, "malformed",
     "a binary profile was handled as a string: every zero byte was dropped or replaced",
     "copy the original with `cp` or a pipe: a shell variable or `$(...)` cannot hold zero bytes"},
    {InstrReason::BytesReplaced, "bytes-replaced", Code::TextModeDamage, Severity::Error,
     "unrecognized_format",
     "a binary profile was decoded as text: its bytes above 127 were {fate}, beginning with those "
     "of the magic number[, in {replacements|place}]",
     kDecoderAdvice},
    {InstrReason::EncodedAsUtf8, "encoded-as-utf8", Code::TextModeDamage, Severity::Error,
     "unrecognized_format",
     "a binary profile was decoded as text and saved as UTF-8: {replacements|byte} above 127 "
     "became sequences, beginning with those of the magic number",
     kDecoderAdvice},
    {InstrReason::EncodedAsUtf16, "encoded-as-utf16", Code::TextModeDamage, Severity::Error,
     "unrecognized_format",
     "a {format} profile was saved as UTF-16 text, as `>` does in Windows PowerShell: it has "
     "{lines|line}",
     "write the profile with `-o FILE` in place of `>`, and copy it with `Copy-Item`; in an "
     "editor, save a text profile as UTF-8"},
    {InstrReason::BytesBefore, "bytes-before", Code::StrayBytes, Severity::Error,
     "unrecognized_format",
     "the profile starts at offset {start}, after {length|byte} of {content}[: \"{text}\"]",
     kStrayAdvice},
    {InstrReason::BytesAfter, "bytes-after", Code::StrayBytes, Severity::Error, "bad_magic",
     "a whole profile ends at offset {offset}, and is followed by {length|byte} of {content}[: "
     "\"{text}\"]",
     kStrayAdvice},
    {InstrReason::BytesInside, "bytes-inside", Code::StrayBytes, Severity::Error, "malformed",
     "{inserted|byte} of {content} came into the profile, and moved its {moved_section} section[: "
     "\"{text}\"]",
     kStrayAdvice},
    {InstrReason::SectionMoved, "section-moved", Code::StrayBytes, Severity::Error, "malformed",
     "other bytes probably came into the profile: its {moved_section} section stands "
     "{inserted|byte} later than the header says",
     kStrayAdvice},
    {InstrReason::BufferFiller, "buffer-filler", Code::StrayBytes, Severity::Error, "bad_magic",
     "a whole buffer was dumped: the profile ends at offset {offset}, and is followed by "
     "{length|byte} of filler[, all {filler}]",
     "copy only the `__llvm_profile_get_size_for_buffer()` bytes that are in use, or fill the "
     "buffer with zeros first"},
    {InstrReason::NothingExecuted, "nothing-executed", Code::NothingExecuted, Severity::Warning, "",
     "nothing was executed: all {counters|counter} of {functions|function} are zero",
     "check that the run reaches the instrumented code, and that the program does not call "
     "`__llvm_profile_reset_counters` just before it writes"},
    {InstrReason::IdleRun, "idle-run", Code::NothingExecuted, Severity::Note, "",
     "nothing was executed in this run, as in a library that a test never calls", ""},
    {InstrReason::EmptyProgram, "empty-program", Code::NoFunctions, Severity::Note, "",
     "this run holds no functions, like that of a test program without tests", ""},
    {InstrReason::ZerosMayHaveRun, "zeros-may-have-run", Code::NeverRun, Severity::Note, "",
     "these functions have no counts, but may have run: in an IR profile, one that was inlined "
     "before instrumentation has zeros too",
     "to find unused code, build with `-fprofile-instr-generate`"},
    {InstrReason::MemProfNotListed, "mem-prof-not-listed", Code::UnsupportedData, Severity::Note,
     "", "the file also has {size|byte} of MemProf data, which is not listed here",
     "`--allocation-sites` lists it, and `--memory` prints it as llvm-profdata does"},
    {InstrReason::NoTraces, "no-traces", Code::NoFunctions, Severity::Warning, "",
     "the profile holds no temporal traces, and so gives no order",
     "build with `-fprofile-generate -ftemporal-profile` (before LLVM 20, `-mllvm "
     "-pgo-temporal-instrumentation`), and merge the runs"},
    {InstrReason::MisleadingExtension, "misleading-extension", Code::MisleadingExtension,
     Severity::Warning, "bad_magic",
     "the name ends in .profdata, but the file is a {format} profile: no compiler or llvm-cov "
     "reads it",
     "merge it instead of renaming it: `proflens merge FILE -o merged.profdata`"},
    {InstrReason::FrontEndHashes, "front-end-hashes", Code::MixedInstrumentation, Severity::Warning,
     "",
     "the program probably mixes front-end with IR instrumentation: the profile is marked IR, but "
     "{count} of {records|function} have the hashes of a front end[: {functions}]",
     "build every object with `-fprofile-generate`, or every one with `-fprofile-instr-generate`: "
     "`-fprofile-use` discards those functions"},
    {InstrReason::OddVersion, "odd-version", Code::OddOneOut, Severity::Warning, "",
     "{usual} of {inputs} raw files have version {usual_version}, but version {version} is in "
     "{odd|file}[: {files}]",
     "delete the profiles of earlier builds, or find the program that another compiler built; "
     "`proflens merge` takes both versions, and llvm-profdata only one"},
    {InstrReason::OddBinaryId, "odd-binary-id", Code::OddOneOut, Severity::Warning, "",
     "{usual} of {inputs} raw files come from one build[, with the binary id {usual_binary_id}], "
     "but another[, {binary_id},] wrote {odd|file}[: {files}]",
     "both builds have the same functions, so they are of one program: delete the profiles of the "
     "earlier one"},
    {InstrReason::Salvageable, "salvageable", Code::Salvaged, Severity::Note, "",
     "salvage can recover {recovered|function}[, and {unnamed} more with names from another run]; "
     "[{precision} ]{lost} would be lost",
     "`proflens merge --salvage FILE -o out.profdata` writes them[; for the {unnamed} without a "
     "name, add `--names-from` and a whole profile of the same program]"},
    {InstrReason::Salvaged, "salvaged", Code::Salvaged, Severity::Warning, "",
     "the file was salvaged: {recovered|function} recovered[, {incomplete} of them without their "
     "value data or bitmap], and [{precision} ]{lost} lost",
     "[{unnamed} of the lost have whole counters but no name: add a whole profile of the same "
     "program: open it beside this one on the page, or pass it to `--names-from`]"},
    {InstrReason::NothingSalvaged, "nothing-salvaged", Code::Salvaged, Severity::Error, "",
     "nothing could be salvaged[: {unnamed|function} have whole counters but no name]",
     "[for the {unnamed} without a name, add a whole profile of the same program: open it beside "
     "this one on the page, or pass it to `--names-from`]"},
};

}  // namespace

std::span<const ReasonEntry> cause_reasons() { return kCauseReasons; }

}  // namespace proflens::catalogue
