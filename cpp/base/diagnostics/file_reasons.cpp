#include "base/diagnostics/file_reasons.hpp"

namespace proflens {
namespace {

constexpr std::string_view kTruncatedAdvice =
    "if the file was copied or downloaded, fetch it again and compare its size with the original\n"
    "if not, its writer was stopped or the disk was full: free some space, run it again and let it "
    "exit normally";

constexpr ReasonEntry kFileReasons[] = {
    {FileReason::EmptyFile, "empty-file", Code::EmptyRawProfile, Severity::Warning,
     "empty_raw_profile", "the file is empty: it has 0 bytes",
     "[a {extension} file is empty if the merge or the copy that made it was stopped, or found the "
     "disk full: make it again]\n"
     "the runtime creates a raw profile at start-up and fills it at a normal exit: make sure that "
     "the program is not killed, does not crash, and does not leave by `_exit` or `exec`\n"
     "if it cannot exit normally, call `__llvm_profile_write_file()`, or put `%c` in "
     "`LLVM_PROFILE_FILE` (outside Apple's systems, build with `-mllvm "
     "-runtime-counter-relocation` too)\n"
     "look for \"LLVM Profile Error\" in the program's output: a runtime from another release than "
     "the compiler refuses to write\n"
     "the counts may be in another file, as when the program calls `__llvm_profile_set_filename`: "
     "`proflens where` works out its path from the compiler's flags and the environment"},
    {FileReason::NoFunctions, "no-functions", Code::NoFunctions, Severity::Warning, "",
     "the profile is well formed but holds no functions",
     "for a raw file, pass the instrumentation flag when compiling as well as when linking\n"
     "for a merged file, check that its inputs were not all empty or filtered out"},
    {FileReason::UnknownMagic, "unknown-magic", Code::NotAProfile, Severity::Error,
     "unrecognized_format",
     "not an instrumentation profile: the file is not text, and does not begin with the magic "
     "number of a raw or indexed profile[: its first bytes are {first_bytes}]",
     "check that this is the file that the program or `llvm-profdata merge` wrote: a raw profile "
     "usually begins with `81 72 66 6f 72 70 6c ff`, an indexed one with `ff 6c 70 72 6f 66 69 "
     "81`"},
    {FileReason::Truncated, "truncated", Code::Truncated, Severity::Error, "truncated",
     "the file is cut short in the {section} section: it ends at offset {offset}, missing at least "
     "{missing|byte}",
     kTruncatedAdvice},
    {FileReason::GzipTruncated, "gzip-truncated", Code::Truncated, Severity::Error, "",
     "the gzip stream is cut short: the file ends at offset {offset}, missing at least "
     "{missing|byte}",
     "download or copy the file again, and compare its size with the original"},
    {FileReason::GzipCorrupt, "gzip-corrupt", Code::UncompressFailed, Severity::Error, "",
     "the gzip stream is damaged near offset {offset}: {detail}",
     "download or copy the file again, in binary mode"},
    {FileReason::GzipTooLarge, "gzip-too-large", Code::LimitExceeded, Severity::Error, "",
     "the gzip stream inflates past the limit of {limit|byte}",
     "unpack it with `gunzip`, and give the result to the native command line, which reads a file "
     "of any size"},
    {FileReason::NestedTooDeeply, "nested-too-deeply", Code::LimitExceeded, Severity::Error, "",
     "the file is wrapped more deeply than the limit of {limit|layer}",
     "unpack it with `gunzip` first"},
    {FileReason::FileTooLarge, "file-too-large", Code::LimitExceeded, Severity::Error, "",
     "the file has {size|byte}, more than the limit of {limit} for one file in a browser or in "
     "Node",
     "use the native command line, which reads a file of any size"},
    {FileReason::TooManyFiles, "too-many-files", Code::LimitExceeded, Severity::Error, "",
     "{files|file} were given, more than the limit of {limit} in one drop",
     "drop fewer files at a time, or use the command line"},
    {FileReason::Unreadable, "unreadable", Code::Unreadable, Severity::Error, "",
     "the file cannot be read[: {detail}]",
     "check the path and its permissions, and that no program is still writing the file"},
    {FileReason::NoSuchFile, "no-such-file", Code::Unreadable, Severity::Error, "",
     "the file does not exist",
     "check the path, and that the step which writes the file has run; a pattern that matches "
     "nothing is passed on as it is by the shell"},
    {FileReason::FileChanged, "file-changed", Code::Unreadable, Severity::Error, "",
     "the file cannot be read: it was probably changed, moved or removed after it was opened",
     "close the files and open them again, once no program is writing to them"},
    {FileReason::OutOfMemory, "out-of-memory", Code::OutOfMemory, Severity::Error, "",
     "memory ran out[ on an input of {size|byte}]",
     "use the native command line, which is bound only by the machine's memory\n"
     "if it runs out there, free some memory"},
    {FileReason::Crashed, "crashed", Code::InternalError, Severity::Error, "",
     "proflens stopped unexpectedly on this file[: {detail}]",
     "this is a fault in proflens: please report it, with the file if you can share it"},
    {FileReason::FilesSetAside, "files-set-aside", Code::SetAside, Severity::Note, "",
     "set aside {count|other file}[: {files}]", ""},
    {FileReason::NoProfileFound, "no-profile-found", Code::NotAProfile, Severity::Error, "",
     "no profile was found[, only {count|other file}][: {files}]",
     "run the instrumented program first: `proflens where` says where it writes its profile\n"
     "to open an archive, or to learn what another file is, name it, or open it alone"},
    {FileReason::InvalidOption, "invalid-option", Code::InvalidOption, Severity::Error, "",
     "the {option}[ \"{text}\"] is invalid: {detail}", ""},
};

}  // namespace

std::span<const ReasonEntry> catalogue_of(FileReason) { return kFileReasons; }

}  // namespace proflens
