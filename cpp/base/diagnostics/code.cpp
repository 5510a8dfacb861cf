#include "base/diagnostics/code.hpp"
#include <algorithm>
#include <utility>

namespace proflens {
namespace {

constexpr CodeEntry kCodes[] = {
    {Code::RawVersionMismatch, "raw-version-mismatch", "The tool reads another raw version",
     "A raw profile is a dump of the program's memory, and its layout changes between LLVM "
     "releases. There is no guarantee of compatibility in either direction: each llvm-profdata "
     "reads exactly one raw version.\n"
     "The usual cause is a compiler and an llvm-profdata from different places, such as rustc, "
     "Xcode or the NDK beside the system's LLVM. A prebuilt library that was shipped instrumented "
     "can also bring its own, older runtime into a program.\n"
     "Use the tools that came with the compiler: `clang -print-prog-name=llvm-profdata`, `xcrun "
     "llvm-profdata`, or `rustup component add llvm-tools`. Without them, `proflens merge --llvm "
     "N` converts raw files of any version for the clang and llvm-cov of release N.\n"
     "A tool of the right release still fails if the names in the file are compressed and the tool "
     "was built without zlib. `proflens merge` reads those too.",
     "compatibility"},
    {Code::IndexedVersionTooNew, "indexed-version-too-new",
     "The indexed profile is newer than the tool",
     "An indexed profile is read by the release that wrote it and by every later one, but not by "
     "earlier ones.\n"
     "This happens when a profile is merged with a newer llvm-profdata than the clang or llvm-cov "
     "that uses it, or when a checked-in profile is updated before the compiler is. `proflens "
     "merge --llvm N` converts it for an earlier release.",
     "compatibility"},
    {Code::ReaderRefuses, "reader-refuses", "The tool refuses a file that proflens reads",
     "The file has a version that the chosen release reads, but its llvm-profdata stops at "
     "something else in it: a layout that some runtimes write, missing value data, gzip, or a "
     "spelling of the text format that it does not know.\n"
     "`proflens merge --llvm N` writes the same counts as an indexed profile that the release does "
     "read.",
     "formats"},
    {Code::UnsupportedVersion, "unsupported-version", "proflens does not read this version",
     "proflens refuses a version whose layout it does not know, since a guess could give plausible "
     "but wrong counts.\n"
     "A version above the newest known one comes from a later LLVM. Raw versions 1 and 2 come from "
     "LLVM 3.5 to 3.8, and 3 and 6 only from development builds.",
     "compatibility"},
    {Code::UnknownFlag, "unknown-flag", "The header has an unknown flag",
     "The upper 32 bits of the version word are flags that say what the counters mean. This file "
     "sets one that no known release defines.\n"
     "A later or modified compiler may have written it, or the header is damaged. proflens reads "
     "on as if the flag were clear, and does not vouch for the result.",
     "compatibility"},
    {Code::EmptyRawProfile, "empty-raw-profile", "The file has 0 bytes",
     "The profile runtime creates its file when the program starts, and writes it when the program "
     "exits normally. An empty file means that this never happened: the process was killed, "
     "crashed, called `_exit` or `exec`, or is still running, or the runtime refused to write.\n"
     "For `check` this is a warning, and a merge skips such a run and counts it in a note. It is "
     "an error for `show`, for a file named .profdata, which no merge leaves empty, and among "
     "sample "
     "profiles.",
     "where"},
    {Code::NoFunctions, "no-functions", "The profile holds no functions",
     "The file is well formed, but there is nothing in it. A program writes such a raw file when "
     "it links the profile runtime and none of its code was compiled with instrumentation. A merge "
     "writes one when all its inputs were empty.\n"
     "A compiler accepts such a profile and optimises without any data. Among other runs it is "
     "only a note: Cargo, for one, builds a test program for a crate that has no unit tests."},
    {Code::Truncated, "truncated", "The file is cut short",
     "The file ends before the data that its header or its records declare. llvm-profdata usually "
     "reports this as \"file header is corrupt\", although the header is intact.\n"
     "The usual causes are a process killed while it wrote, a full disk, and a copy or upload that "
     "started before the writer had finished. The number of missing bytes is a lower bound, "
     "because a profile does not store its total length."},
    {Code::ValueDataMissing, "value-data-missing", "The value data was never written",
     "Records declare value sites (indirect calls, memory operation sizes or vtables), but the "
     "profile ends exactly where their data should start.\n"
     "Continuous mode and dumps to a buffer always give such files, and no flag marks them. A file "
     "cut at exactly that byte looks the same. The counters are whole and can be used; without "
     "value data a compiler promotes no indirect calls."},
    {Code::Malformed, "malformed", "The content contradicts itself",
     "A field has a value that the format, or the rest of the file, does not allow. The message "
     "names the field, its value and its bound, and the diagnostic gives its bytes or its line.\n"
     "In a binary file this means damage, by a transfer or by a program that overwrote its own "
     "profile data. In a text file it is usually an edit by hand or by a script."},
    {Code::UncompressFailed, "uncompress-failed", "Compressed data is damaged",
     "A zlib block of function names, or the gzip stream around the file, cannot be inflated or "
     "fails its checksum. The bytes were changed after they were written."},
    {Code::MissingCorrelationInfo, "missing-correlation-info",
     "The functions are in the program, not in the profile",
     "With `-profile-correlate=debug-info`, `-debug-info-correlate` or "
     "`-profile-correlate=binary`, a raw profile holds only counters. The names and records that "
     "give them meaning stay in the program.\n"
     "Give `proflens merge` or `proflens show` that very program, by `--binary-file` or "
     "`--debug-info`. A separate debug file or a dSYM will do. A merge also uses a program among "
     "its inputs, if its build id is the run's. Without the program, recent releases of "
     "llvm-profdata succeed and write an empty profile.\n"
     "The same code says that the program was given, but its records cannot be read: it is "
     "stripped or damaged, or the .dwo files of its split DWARF are gone.",
     "merging"},
    {Code::NotAProfile, "not-a-profile", "The file is not a profile",
     "proflens chooses a reader by content, never by the name of a file. This content is no "
     "instrumentation, sample or heap profile, nor one inside gzip.\n"
     "Coverage and salvage take only instrumentation profiles, and say the same of the other two."},
    {Code::SetAside, "set-aside", "Other files were found, and left alone",
     "A file that you name is always an input. One that is found in a folder, in an archive or "
     "among several dropped files is set aside if it is a program, or if neither its name nor its "
     "first bytes suggest a profile. A name suggests one if it has `.prof` or `.afdo` in it. "
     "A merged profile is left out if it only repeats the counts of the files beside it.\n"
     "To learn what such a file is, name it, or open it alone.",
     "cli"},
    {Code::MergedBesideRuns, "merged-beside-runs", "A merged profile was added to raw runs",
     "A merged profile that is found in a folder is left out if it is exactly the sum of runs "
     "beside it. This one is not, so it is added. That is right if its own runs were deleted. If "
     "some are still there, or have grown since through `%m`, they count twice. No file records "
     "which runs a merge was made of, so only you can tell.\n"
     "Either way, the same lines and branches are covered. To make this an error, pass "
     "`--deny merged-beside-runs`.",
     "merging"},
    {Code::LimitExceeded, "limit-exceeded", "The input is past a limit",
     "proflens bounds the memory and time that one input can take. The message names the limit, "
     "and the advice the way around it.",
     "limits"},
    {Code::AppendedProfiles, "appended-profiles", "The file holds several profiles",
     "Unless `LLVM_PROFILE_FILE` has `%m`, a program, each of its instrumented shared libraries "
     "and each child process append a whole profile to the same file. This is normal, and all of "
     "them are read.\n"
     "They can have different versions when libraries come from different compilers. No single "
     "llvm-profdata reads such a file."},
    {Code::UnusualLayout, "unusual-layout", "A real runtime wrote the file in an unusual way",
     "Some runtimes and linkers leave out padding, add zero bytes, or use the pointers of the next "
     "version. The file is whole and is read in full, although llvm-profdata rejects some of "
     "these."},
    {Code::Unreadable, "unreadable", "The file cannot be read",
     "The operating system or the browser did not hand over the bytes: the file does not exist, "
     "may not be read, or changed while it was being read."},
    {Code::OutOfMemory, "out-of-memory", "Memory ran out",
     "In a browser and in Node, a file and its decoded profile must fit in 4 GiB, and in what the "
     "machine grants. The native command line has no such ceiling.",
     "limits"},
    {Code::InternalError, "internal-error", "proflens failed",
     "No input should stop proflens, so this is a fault in proflens and not in the file."},
    {Code::ZeroedData, "zeroed-data", "Part of the file was never stored",
     "The file has its size, but zeros stand where data should be. A file system records the size "
     "before the data, so this follows a power loss, a virtual machine that was stopped, or a "
     "network file system that lost a write.\n"
     "Zeros in such a stretch are unknown counts, not counts of 0. A stretch that lies wholly "
     "among the counters cannot be told from code that never ran.",
     "diagnosis"},
    {Code::ConcurrentWriters, "concurrent-writers", "Several processes wrote one file",
     "Without `%p` or `%m` in `LLVM_PROFILE_FILE`, each process empties the file when it starts "
     "and appends to it, without a lock, when it exits. Two that overlap leave interleaved pieces, "
     "or the tail of one run beside the whole of another.\n"
     "When the runs happen to be whole, all are read and this is only a note. A run that was "
     "erased by the start of a later one leaves no trace.",
     "diagnosis"},
    {Code::MixedCompilers, "mixed-compilers",
     "One program has objects from two compiler generations",
     "The compiler lays out each function's record, but the runtime writes the header, and it "
     "copies the records without looking at them. When an object or a static library comes from "
     "another LLVM release than the runtime, the header's version is not that of those records.\n"
     "The usual cause is a prebuilt library that was shipped instrumented, or C code built by a "
     "clang of another release than rustc's LLVM. Firmware that writes the profile with code of "
     "its own has the same fault when the compiler is updated and that code is not.",
     "diagnosis"},
    {Code::TextModeDamage, "text-mode-damage", "The file was handled as text",
     "Raw and indexed profiles are binary. Converting line endings, decoding the bytes as text, or "
     "redirecting them in Windows PowerShell changes them.\n"
     "Added carriage returns and Latin-1 turned into UTF-8 can be undone exactly, and so can "
     "UTF-16 around a text profile. Removed or replaced bytes are gone.",
     "diagnosis"},
    {Code::StrayBytes, "stray-bytes", "Something else was written into the file",
     "The file holds a profile with other bytes before, after or between its parts, typically log "
     "lines. This happens when a profile goes to standard output or over a serial line together "
     "with the program's own output, or when a whole buffer is dumped with its unused end.",
     "diagnosis"},
    {Code::Wrapped, "wrapped", "The file is packed or encoded",
     "The file is an archive, a compressed stream or a text encoding that this front end does not "
     "open. The advice gives the command that unwraps it.",
     "diagnosis"},
    {Code::NothingExecuted, "nothing-executed", "Every counter is zero",
     "The profile is well formed, but none of the instrumented code ran. Coverage shows 0%, and a "
     "compiler optimises every function as cold, which is worse than using no profile.\n"
     "Among other runs it is only a note: under `%m`, each shared library writes a file of its "
     "own, whether or not the test called it.",
     "diagnosis"},
    {Code::NeverRun, "never-run", "Zeros do not show that a function is unused",
     "IR instrumentation is added after the compiler has inlined small functions. Their calls are "
     "then counted in the callers, and their own counters stay 0 however often they run.\n"
     "Only front-end instrumentation (`-fprofile-instr-generate`, or `-C instrument-coverage` for "
     "rustc) counts every call of every function.",
     "comparing"},
    {Code::MisleadingExtension, "misleading-extension", "The name promises an indexed profile",
     "Compilers and llvm-cov read only indexed profiles, and answer \"bad magic\" to others. A raw "
     "or text profile must be merged, even if there is only one: renaming it is not enough.",
     "diagnosis"},
    {Code::OddOneOut, "odd-one-out", "A few files differ from the rest",
     "At least four in five of the raw files share a version, or come from one build of a program, "
     "and these do not. They are probably left over from an earlier build.",
     "diagnosis"},
    {Code::Salvaged, "salvaged", "A damaged file was recovered in part or whole",
     "Salvage keeps each function whose record and counters are whole and whose name is known, and "
     "undoes damage that is exactly reversible. Missing or zeroed bytes are never taken for "
     "counts.\n"
     "Lost functions are absent from the output, so they look as if this run never called them.",
     "diagnosis"},
    {Code::ImplausibleCounter, "implausible-counter", "A counter is too large to be real",
     "No program runs a block 2^56 times in one run: at a billion a second that takes two years. "
     "Such a counter in a raw profile is a pointer or other data that was written over the "
     "counters, so the rest of them cannot be trusted either."},
    {Code::MixedInstrumentation, "mixed-instrumentation", "The counters mean different things",
     "Front-end and IR instrumentation, single-byte and full counters, and the options that place "
     "counters each give the same function other counters with other meanings. So do the MC/DC "
     "bitmaps of LLVM 18 and of later releases.\n"
     "llvm-profdata adds most of these without a word, and the compiler then ignores or misreads a "
     "part of the result.\n"
     "Samples are no counters at all. Those of lines, of pseudo probes and of calling contexts are "
     "three kinds, and each goes only with its own.",
     "merging"},
    {Code::HashMismatch, "hash-mismatch", "Two files disagree about a function",
     "Two files have a function of one name and share none of its hashes, so its control flow "
     "differs between them. One of the files is probably left over from an earlier build.\n"
     "Functions that different programs each define for themselves, such as `main` and `setUp`, "
     "are not reported. A hash of 0 is not compared, and context-sensitive records are compared "
     "only with each other. One name with two hashes inside a file is normal.",
     "merging"},
    {Code::CountMismatch, "count-mismatch", "Two records of a function cannot be added",
     "Two records have the same name and hash, but different numbers of counters, bitmap bytes or "
     "value sites, or only one of them has a pseudo count.\n"
     "Records of each shape are added up, and the shape that holds the most counts is kept. The "
     "counts of the others are lost.",
     "merging"},
    {Code::CounterOverflow, "counter-overflow", "A count has saturated",
     "A sum stops at 2^64 - 3, because the two values above it mark a function as hot or warm. "
     "Real runs do not come near that: large weights do, or a job that merges its own output again "
     "on every run.",
     "merging"},
    {Code::DataDropped, "data-dropped", "The output leaves something out",
     "The chosen format or release has no place for a part of the inputs. The message says what, "
     "and how much of it.",
     "merging"},
    {Code::UnsupportedData, "unsupported-data", "The output would lose data",
     "proflens does not write GPU uniformity data, and does not index raw heap profiles. The text "
     "format has no place for MemProf data and cannot spell every name, and only some encodings of "
     "a sample profile hold contexts or probes. Rather than lose any of this in silence, the merge "
     "stops, and its advice names the way on.",
     "merging"},
    {Code::MergeFailed, "merge-failed", "The merge wrote nothing",
     "An input has an error, which is reported with its file, and the failure mode does not allow "
     "going on without it; or the result has no functions, and would replace a profile that has "
     "some. An output that already existed is unchanged.\n"
     "`--failure-mode=any`, the default, fails for one bad input, `all` only when no input can be "
     "merged, and `warn` never. A path that does not exist fails the merge in every mode.",
     "merging"},
    {Code::InputsLeftOut, "inputs-left-out", "The merge went on without some inputs",
     "The failure mode allows bad inputs. None of their counts is in the output, so coverage may "
     "look lower and hot code colder than it was.",
     "merging"},
    {Code::InvalidOption, "invalid-option", "A setting is invalid",
     "A name filter must be a POSIX extended regular expression, a weight a whole number from 1, "
     "and the release one that reads indexed version 4 or later.\n"
     "For `proflens coverage`, `--diff` takes a unified diff, `--sources` the folder that holds "
     "the project's files once, and `--ignore` a pattern that leaves some of them.",
     "merging"},
    {Code::CompilerMismatch, "compiler-mismatch", "Two compilers do not agree on the profile",
     "Releases of clang differ in how they hash functions, place counters and number MC/DC test "
     "vectors. The message says whether the inputs come from two releases, or the output is for "
     "another release than an input.\n"
     "A compiler takes functions that it cannot match as out of date, and optimises them without "
     "data.",
     "merging"},
    {Code::VersionInDoubt, "version-in-doubt", "The output version is a guess",
     "For front-end profiles, the indexed version tells clang how to hash functions. Some raw "
     "versions span releases that hash in different ways, and text has no version at all. The "
     "hashes often settle the matter; here they do not.",
     "merging"},
    {Code::NoProfileWritten, "no-profile-written", "The program writes no profile",
     "Either the flags do not build an instrumented program, or its runtime cannot write to the "
     "name that it is given. In the second case the program still exits normally, and the only "
     "sign is a line with \"LLVM Profile Error\" on its standard error.",
     "where"},
    {Code::PathUnknown, "path-unknown", "The path depends on something that was not given",
     "`proflens where` works from flags and variables alone, and never looks at the program. The "
     "message names what else decides the path.\n"
     "Run with `LLVM_PROFILE_VERBOSE=1`, a program prints the pattern that it uses and where that "
     "came from.",
     "where"},
    {Code::PatternRejected, "pattern-rejected", "The runtime rejects the pattern",
     "When the runtime cannot expand a pattern, it prints a line with \"LLVM Profile Warning\" and "
     "writes `default.profraw` in the working directory. It does not go on to the next setting, so "
     "a directory given to the compiler is lost too.",
     "where"},
    {Code::SurprisingPath, "surprising-path", "A setting does not do what it seems to",
     "The runtime expands its own few `%` specifiers and nothing else, creates directories and an "
     "empty file when it starts, and takes the whole path from the strongest setting. It reports "
     "none of this.",
     "where"},
    {Code::SharedProfileName, "shared-profile-name", "Processes share one file",
     "Without `%m`, a program empties its profile when it starts and appends to it, with no lock, "
     "when it exits. Only the last run is kept, and processes that exit at the same time can "
     "interleave their bytes. One process that runs once is safe.\n"
     "`%p` gives each process a file. `%m` gives each program one, to which its runs are added "
     "under a lock, and `%4m` spreads them over four.",
     "where"},
    {Code::GcovPrefixIgnored, "gcov-prefix-ignored", "GCOV_PREFIX does not move this profile",
     "Released runtimes apply `GCOV_PREFIX` and `GCOV_PREFIX_STRIP` to gcov's .gcda files only. "
     "`LLVM_PROFILE_FILE` is the way to move a raw profile.\n"
     "A patch, which was in LLVM for one day of 2017, applies them to the path that the compiler "
     "stores as well, but never to `LLVM_PROFILE_FILE` or to a name that the program sets. "
     "`proflens where --relocating-runtime` answers for a runtime with that patch.",
     "where"},
    {Code::ThresholdMissed, "threshold-missed", "A figure is below its minimum",
     "`proflens diff` was given `--min-overlap` or `--min-total`, and the new profile does not "
     "reach it. Plain and context-sensitive records must each reach it.\n"
     "The overlap is low when the counts lie elsewhere than before: the training run has changed, "
     "or functions were edited or renamed. The total is low when runs were lost or cut short, "
     "which the overlap does not show if all functions lose alike.\n"
     "`proflens coverage` was given `--min-lines`, `--min-branches` or `--min-changed`, and less "
     "than that is covered.",
     "comparing"},
    {Code::BadLink, "bad-link", "A shared link cannot be opened",
     "A link holds its whole report after the `#`, with the report's length and a checksum. Chats "
     "and terminals can cut or wrap a long address, and then nothing of it can be trusted.\n"
     "Every release opens the links of earlier ones. A link from a later release may need that "
     "release.",
     "sharing"},
    {Code::BadArchive, "bad-archive", "An archive cannot be unpacked to its end",
     "The page and the JavaScript API open zip, tar, tar.gz and zstd files. The entries that came "
     "before the fault are listed, and the others are unknown.",
     "page"},
    {Code::DownloadFailed, "download-failed", "A profile could not be fetched",
     "The browser fetches the address for the page, so the server must allow the page's origin to "
     "read the answer (CORS). Cookies are sent only to the page's own origin.\n"
     "If the server needs a login, download the file and drop it on the page.",
     "embedding"},
    {Code::WrongProgram, "wrong-program", "A profile was written by another program",
     "A run records the build id of the program that wrote it, and that id is not among those of "
     "the programs that were given. Usually the program was rebuilt after the run, or a run of an "
     "earlier build was left in the folder.\n"
     "Counters are matched to code by name and by a hash of the control flow. An edit can move "
     "lines and keep both, so such a run could mark the wrong lines as covered.\n"
     "The programs themselves can conflict too: two builds from different versions of a source, or "
     "two functions with one name and hash whose counts a merged profile has added up.",
     "coverage"},
    {Code::NoCoverageMapping, "no-coverage-mapping", "A program does not say where its code is",
     "A profile has only counters. The coverage mapping, which ties them to lines, is in the "
     "program, if that was built with `-fprofile-instr-generate -fcoverage-mapping` or with "
     "rustc's "
     "`-C instrument-coverage`.\n"
     "The mapping is not loaded when the program runs, so `llvm-strip` removes it. The copy from "
     "before stripping serves for the runs of both.",
     "coverage"},
    {Code::StaleFunction, "stale-function", "A function has changed since it ran",
     "The profile has counts under the function's name, but for another hash of its control flow. "
     "They cannot be tied to its lines, so the function is left out of the report and its totals.\n"
     "llvm-cov counts these among the functions that \"have mismatched data\". Most of its number "
     "are placeholders, which a compiler leaves for an inline function that it saw and did not "
     "emit. Those are harmless, and are not reported.",
     "coverage"},
    {Code::NegativeCount, "negative-count", "A count came out below zero",
     "Only some regions have a counter. The others are sums and differences, which hold only if "
     "every counter is exact. Threads lose updates unless the program is built with "
     "`-fprofile-update=atomic`, and `longjmp`, `fork` or a signal leave a function on a path that "
     "has no counter.\n"
     "The true count is unknown, so the region counts as not covered. llvm-cov prints it as 18.4E "
     "and counts it as covered.",
     "coverage"},
    {Code::StaleSource, "stale-source", "A source file is not the one that was compiled",
     "The mapping names lines and columns that the file does not have. The figures come from the "
     "mapping and are right, but this text would be shown beside the wrong counts, and its "
     "`LCOV_EXCL_` markers would exclude the wrong lines. So it is not used.",
     "coverage"},
};

}  // namespace

std::span<const CodeEntry> all_codes() { return kCodes; }

// The table is in the order of the enumeration, which a test checks.
const CodeEntry& entry_of(Code code) { return all_codes()[std::to_underlying(code)]; }

const CodeEntry* find_code(std::string_view id) {
  const auto codes = all_codes();
  const auto found = std::ranges::find(codes, id, &CodeEntry::id);
  return found == codes.end() ? nullptr : &*found;
}

std::string_view name_of(Severity severity) { return kSeverityIds[std::to_underlying(severity)]; }

}  // namespace proflens
