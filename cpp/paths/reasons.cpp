#include "paths/reasons.hpp"

namespace proflens {
namespace {

constexpr std::string_view kSpecifierAdvice =
    "[it needs the runtime of LLVM {since} or later]\n"
    "the specifiers are `%p`, `%h`, `%m`, `%Nm`, `%t`, `%c` and `%b`; there is none for a percent "
    "sign or for a variable";

constexpr std::string_view kPrefixAdvice =
    "[for the same effect, set `LLVM_PROFILE_FILE={llvm_profile_file}`]\n"
    "[for the same effect, pass \"{argument}\" to `__llvm_profile_set_filename`]";

constexpr ReasonEntry kReasons[] = {
    {PathReason::NotInstrumented, "not-instrumented", Code::NoProfileWritten, Severity::Error, "",
     "none of these flags makes the program write a profile",
     "with clang, compile and link with `-fprofile-instr-generate` for coverage, or with "
     "`-fprofile-generate` for optimisation\n"
     "with rustc, use `-C instrument-coverage` or `-C profile-generate`; with Swift, "
     "`-profile-generate`"},
    {PathReason::FlagsConflict, "flags-conflict", Code::NoProfileWritten, Severity::Error, "",
     "the compiler refuses two kinds of instrumentation at once[: {flags}]",
     "keep one of them, and build twice if you need both profiles"},
    {PathReason::FlagTooNew, "flag-too-new", Code::NoProfileWritten, Severity::Error, "",
     "the compiler of LLVM {llvm} does not know `{flag}`", "it needs LLVM {since} or later"},
    {PathReason::NoFileName, "no-file-name", Code::NoProfileWritten, Severity::Error, "",
     "the pattern[ \"{pattern}\"] names no file, so the runtime cannot open it",
     "end it with the name of a file, such as `%p-%m.profraw`"},
    {PathReason::ContinuousNeedsRelocation, "continuous-needs-relocation", Code::NoProfileWritten,
     Severity::Error, "",
     "`%c` turns on continuous mode, which writes nothing unless the program was built for it or "
     "runs on one of Apple's systems",
     "build with `-mllvm -runtime-counter-relocation` (for rustc, `-C "
     "llvm-args=-runtime-counter-relocation`), or take `%c` out\n"
     "if the program does run on one of Apple's systems, add its target to the flags, such as "
     "`--target=arm64-apple-macos`"},
    {PathReason::DriveAfterPrefix, "drive-after-prefix", Code::NoProfileWritten, Severity::Error,
     "",
     "`GCOV_PREFIX` goes in front of a drive letter, and Windows cannot open such a path[: "
     "\"{path}\"]",
     "set `GCOV_PREFIX_STRIP` to 1 or more, which takes the drive off"},
    {PathReason::GcdaPathUnknown, "gcda-path-unknown", Code::PathUnknown, Severity::Error, "",
     "[with `{flag}`, ]the program writes no .profraw, but a .gcda file for each object, to a path "
     "that was fixed when the object was compiled",
     "find those paths with `strings PROGRAM | grep '\\.gcda$'`, and ask about one of them: on the "
     "command line, add `--gcda PATH`"},
    {PathReason::ReleaseNotModelled, "release-not-modelled", Code::PathUnknown, Severity::Error, "",
     "proflens does not know how the runtime of LLVM {llvm} names its files",
     "choose LLVM {since} or later"},
    {PathReason::DefaultNameInDoubt, "default-name-in-doubt", Code::PathUnknown, Severity::Warning,
     "",
     "proflens does not know the name that Swift gives an IR profile, and shows the one that clang "
     "gives",
     "set `LLVM_PROFILE_FILE` to be sure of the path"},
    {PathReason::RunnerSetsVariable, "runner-sets-variable", Code::PathUnknown, Severity::Warning,
     "",
     "`{runner}` sets `LLVM_PROFILE_FILE` for the programs that it runs, so this path holds only "
     "when you start the program yourself",
     "print the variable from inside a test, and ask again with its value"},
    {PathReason::BinaryIdAssumed, "binary-id-assumed", Code::PathUnknown, Severity::Note, "",
     "`%b` needs a program with a binary id: without one, the profile goes to `default.profraw`",
     "not every linker adds one by itself, so link with `-Wl,--build-id`"},
    {PathReason::VariableAmongFlags, "variable-among-flags", Code::PathUnknown, Severity::Note, "",
     "`{variable}` stands among the flags, and is taken to be set when the program runs",
     "setting it only for the compiler has no effect on the profile"},
    {PathReason::OnlyLinkFlags, "only-link-flags", Code::PathUnknown, Severity::Warning, "",
     "the flag[ `{flag}`] is given only for linking, which stores no name: this path holds if the "
     "objects were compiled with it too",
     "add the command or the flags that compile the objects"},
    {PathReason::NamesCompete, "names-compete", Code::PathUnknown, Severity::Warning, "",
     "the objects store different names[, from {flags}]: the linker keeps that of the first object "
     "that it is given, which is taken to be the first that is compiled",
     "give every object the same flag, or set `LLVM_PROFILE_FILE`"},
    {PathReason::GcovCompilerUnknown, "gcov-compiler-unknown", Code::PathUnknown, Severity::Warning,
     "",
     "this is the path for a program that {compiler} has built: with {other}, it is another[, "
     "\"{path}\"]",
     "name the compiler: on the command line, with `--flag=gcc` or `--flag=clang`"},
    {PathReason::SpecifierRepeated, "specifier-repeated", Code::PatternRejected, Severity::Warning,
     "",
     "the runtime rejects the pattern[ \"{pattern}\"] because it has `{specifier}` twice, and uses "
     "`default.profraw`",
     "keep one `{specifier}`"},
    {PathReason::TmpdirUnset, "tmpdir-unset", Code::PatternRejected, Severity::Warning, "",
     "the runtime rejects the pattern[ \"{pattern}\"] because it has `%t` and `TMPDIR` is not set, "
     "and uses `default.profraw`",
     "set `TMPDIR`, or write the directory in place of `%t`"},
    {PathReason::NoBinaryId, "no-binary-id", Code::PatternRejected, Severity::Warning, "",
     "the runtime rejects the pattern[ \"{pattern}\"] because it has `%b` and the program has no "
     "binary id, and uses `default.profraw`",
     "link with `-Wl,--build-id`; on Apple's systems, use `%m` instead"},
    {PathReason::SpecifierDropped, "specifier-dropped", Code::SurprisingPath, Severity::Warning, "",
     "the runtime of LLVM {llvm} drops a `%` and the character after it, since it knows no such "
     "specifier[: `{specifier}`]",
     kSpecifierAdvice},
    {PathReason::SpecifierKept, "specifier-kept", Code::SurprisingPath, Severity::Warning, "",
     "the runtime of LLVM {llvm} leaves a `%` in the name, since it knows no such specifier[: "
     "`{specifier}`]",
     kSpecifierAdvice},
    {PathReason::ShellSyntax, "shell-syntax", Code::SurprisingPath, Severity::Warning, "",
     "the runtime is not a shell, and takes [`{text}` like ]every `~` and `$` literally",
     "write the path out in full; if a shell or a build tool replaces it first, ask again with the "
     "result"},
    {PathReason::FlagTakesDirectory, "flag-takes-directory", Code::SurprisingPath,
     Severity::Warning, "",
     "the value of this flag[, \"{directory}\",] is always a directory, although it looks like a "
     "file",
     "to choose the name of the file, set `LLVM_PROFILE_FILE` when the program runs"},
    {PathReason::DirectoryNotCreated, "directory-not-created", Code::SurprisingPath,
     Severity::Warning, "",
     "nothing is written unless the directory[ \"{directory}\"] exists: the runtime does not "
     "create "
     "it for a name that the program sets",
     "create it before the program exits, or put `%m` in the name, which does create it"},
    {PathReason::ContinuousModeLost, "continuous-mode-lost", Code::SurprisingPath,
     Severity::Warning, "",
     "`-fprofile-continuous` has no effect: it puts `%c` in the compiled-in name, and that name is "
     "not used",
     "put `%c` in `LLVM_PROFILE_FILE` too"},
    {PathReason::ProfileDiscarded, "profile-discarded", Code::SurprisingPath, Severity::Warning, "",
     "the profile goes to the null device, which discards it", "name a file to keep it"},
    {PathReason::VariableMisspelt, "variable-misspelt", Code::SurprisingPath, Severity::Warning, "",
     "the runtime reads no variable of this name[: `{variable}`]",
     "the one that names the profile is `LLVM_PROFILE_FILE`"},
    {PathReason::EmptyFileLeft, "empty-file-left", Code::SurprisingPath, Severity::Note, "",
     "a file of 0 bytes is left behind[ at \"{path}\"]: the runtime creates it at start-up and "
     "never "
     "fills it",
     "a start-up name with `%m` leaves no such file"},
    {PathReason::ObjectsNotInstrumented, "objects-not-instrumented", Code::SurprisingPath,
     Severity::Warning, "",
     "the profile will hold no functions: the flag[ `{flag}`] is given for linking, but not for "
     "compiling",
     "pass it when compiling too, as in `CFLAGS` and `CXXFLAGS`"},
    {PathReason::MayInstrumentNothing, "may-instrument-nothing", Code::SurprisingPath,
     Severity::Warning, "",
     "`{flag}` instruments nothing {condition}: the program then ignores this name, and leaves a "
     "`default.profraw` without functions",
     ""},
    {PathReason::SharedName, "shared-name", Code::SharedProfileName, Severity::Warning, "",
     "every process writes to this one name: a new run empties the file, and processes that exit "
     "together can corrupt it",
     "put `%p` in the name for a file from each process, or `%m` to add the runs up under a lock"},
    {PathReason::PrefixOnlyForGcda, "prefix-only-for-gcda", Code::GcovPrefixIgnored,
     Severity::Warning, "",
     "`GCOV_PREFIX` and `GCOV_PREFIX_STRIP` are ignored for a .profraw: they move only .gcda files",
     kPrefixAdvice},
    {PathReason::PrefixOnlyForCompiledPath, "prefix-only-for-compiled-path",
     Code::GcovPrefixIgnored, Severity::Warning, "",
     "`GCOV_PREFIX` and `GCOV_PREFIX_STRIP` are ignored here: even a relocating runtime moves only "
     "a path that the compiler stored in the program",
     kPrefixAdvice},
};

}  // namespace

std::span<const ReasonEntry> catalogue_of(PathReason) { return kReasons; }

}  // namespace proflens
