#include "instr/catalogue/tables.hpp"

namespace proflens::catalogue {
namespace {

constexpr ReasonEntry kMergeReasons[] = {
    {InstrReason::ImplausibleCounter, "implausible-counter", Code::ImplausibleCounter,
     Severity::Error, "counter_value_too_large",
     "a counter is too large to be real[ in function \"{function}\"]: counter {counter} is "
     "{value}, and one run cannot pass {bound}",
     "the program probably overwrote its own counters: look for a buffer overrun with "
     "AddressSanitizer, and run it again"},
    {InstrReason::MixedKinds, "mixed-kinds", Code::MixedInstrumentation, Severity::Error, "",
     "the counters mean different things: {first_kind}[ in \"{first_file}\"] does not go with "
     "{second_kind}[ in \"{second_file}\"][; the odd ones out are {odd_files}]",
     "build every program and library with the same instrumentation flags and compiler, and delete "
     "the profiles of earlier builds\n"
     "merge each kind on its own; `--allow-mixed` adds them all the same, although no compiler can "
     "use the result in full"},
    {InstrReason::TwoHashSchemes, "two-hash-schemes", Code::CompilerMismatch, Severity::Warning,
     "hash_mismatch",
     "two compilers hashed the same source: LLVM {first_llvm}[ in \"{first_file}\"] and LLVM "
     "{second_llvm}[ in \"{second_file}\"] differ on {count|function}[, such as \"{function}\"]",
     "each hash keeps a record of its own, and clang and llvm-cov use only one of them: delete the "
     "profiles of the compiler that you no longer use, or merge each compiler's apart"},
    {InstrReason::TwoRawVersions, "two-raw-versions", Code::CompilerMismatch, Severity::Warning, "",
     "the IR runs of two compilers are added: LLVM {first_llvm}[ in \"{first_file}\"] and LLVM "
     "{second_llvm}[ in \"{second_file}\"] can order the counters of a function differently under "
     "one hash[, and have other hashes for {count|function}][, such as \"{function}\"]",
     "collect the profile with the compiler that will use it, and delete the runs of the other"},
    {InstrReason::HashMismatch, "hash-mismatch", Code::HashMismatch, Severity::Warning,
     "hash_mismatch",
     "a function[, \"{function}\",] has different hashes in two files: {first_hash}[ in "
     "\"{first_file}\"] and {second_hash}[ in \"{second_file}\"]",
     "the function was built from another source, with other flags or by another compiler; each "
     "hash keeps a record of its own, and a compiler uses only the one that matches\n"
     "if they should be runs of one build, delete the profiles of earlier builds"},
    {InstrReason::RecordsDiffer, "records-differ", Code::CountMismatch, Severity::Warning,
     "count_mismatch",
     "two records of a function[, \"{function}\",] have one hash and cannot be added: the one with "
     "{kept}[ in \"{kept_file}\"] is kept, and the one with {dropped}[ in \"{dropped_file}\"] is "
     "dropped[: {dropped_inputs|input} lost {dropped_share} of the function's counts]",
     "the function changed in a way that its hash does not cover, or was built with other flags: "
     "collect all profiles from one build"},
    {InstrReason::CounterOverflow, "counter-overflow", Code::CounterOverflow, Severity::Warning,
     "counter_overflow",
     "a count does not fit in 64 bits[ in function \"{function}\"]: {what} {counter} stops at "
     "{bound}",
     "lower the weights, and do not merge an output into itself again and again; counts this large "
     "no longer keep their proportions"},
    {InstrReason::ValuesCut, "values-cut", Code::DataDropped, Severity::Note, "",
     "a site holds at most {bound} values: the rarest were left out at {sites|site}", ""},
    {InstrReason::UnmergeableData, "unmergeable-data", Code::UnsupportedData, Severity::Error, "",
     "the file[ \"{file}\"] has {what}, which proflens cannot carry into a merged profile",
     "pass `{flag}` to merge the counters without it, or merge with llvm-profdata to keep it"},
    {InstrReason::UnmergeableDataDropped, "unmergeable-data-dropped", Code::DataDropped,
     Severity::Note, "", "the file's {what} is left out, as `{flag}` asks", ""},
    {InstrReason::NameNotText, "name-not-text", Code::UnsupportedData, Severity::Error, "",
     "a name[, \"{function}\",] cannot be written in the text format, which would read it back as "
     "something else",
     "write an indexed profile, or leave the function out with `--no-function`"},
    {InstrReason::InputsRejected, "inputs-rejected", Code::MergeFailed, Severity::Error, "",
     "nothing was written: {rejected} of {inputs|input} could not be merged",
     "mend or remove those files, or pass `--failure-mode=all` to merge the rest"},
    {InstrReason::InputsOutOfMemory, "inputs-out-of-memory", Code::MergeFailed, Severity::Error, "",
     "nothing was written: memory ran out on {unread} of {inputs|input}",
     "such an input may be good, so no failure mode skips it: merge with more memory, or with "
     "fewer threads (`-j`)"},
    {InstrReason::InputsMissing, "inputs-missing", Code::MergeFailed, Severity::Error, "",
     "nothing was written: {missing} of {inputs|input} could not be found",
     "a missing file may be a whole shard, so no failure mode skips it: correct the path, or take "
     "it off the list"},
    {InstrReason::OutputWouldBeEmptied, "output-would-be-emptied", Code::MergeFailed,
     Severity::Error, "",
     "nothing was written: the result holds no functions, and would replace a profile[, "
     "\"{file}\",] that has some",
     "check that the runs were made; to start afresh, delete the old output first"},
    {InstrReason::NothingMerged, "nothing-merged", Code::MergeFailed, Severity::Error, "",
     "no profile can be merged: of {inputs|input}, {rejected} had errors ({codes})[ and {empty} "
     "had 0 bytes]",
     ""},
    {InstrReason::InputsLeftOut, "inputs-left-out", Code::InputsLeftOut, Severity::Warning, "",
     "{rejected} of {inputs|input} could not be merged: the output lacks their counts", ""},
    {InstrReason::EarlierMerge, "earlier-merge", Code::SetAside, Severity::Note, "",
     "a merged profile[, {file},] is not added, since the profiles beside it hold all its counts"
     "[ (likewise {others|other})]",
     "to add it all the same, name it, or open it by itself"},
    {InstrReason::MergedBesideRuns, "merged-beside-runs", Code::MergedBesideRuns, Severity::Note,
     "",
     "a merged profile[, {file},] is added to the raw runs beside it[ (likewise {others|other})]: "
     "if it was made from some of them, those count twice",
     "if so, delete it, or name only the files to add"},
    {InstrReason::EmptyRunsSkipped, "empty-runs-skipped", Code::EmptyRawProfile, Severity::Note,
     "empty_raw_profile", "skipped {empty|empty run} of {inputs|input}[: {files}]",
     "`proflens explain empty-raw-profile` says why a program leaves an empty file"},
    {InstrReason::OnlyEmptyInputs, "only-empty-inputs", Code::NoFunctions, Severity::Warning,
     "empty_raw_profile",
     "there was nothing to merge but {inputs|empty file}: the output holds no functions",
     "`proflens explain empty-raw-profile` says why a program leaves an empty file"},
    {InstrReason::AllFilteredOut, "all-filtered-out", Code::NoFunctions, Severity::Warning, "",
     "the output holds no functions: the inputs have {functions}[, and {filters} left none]", ""},
    {InstrReason::CannotHold, "cannot-hold", Code::DataDropped, Severity::Warning, "",
     "{target} cannot hold {what}: {count} left out",
     "[`--llvm {since}` or later, in the indexed format, keeps them]"},
    {InstrReason::FlagNotHeld, "flag-not-held", Code::DataDropped, Severity::Warning, "",
     "{target} cannot say that the profile has {what}: a reader will take its counters for "
     "ordinary ones",
     "write an indexed profile for `--llvm {since}` or later, and use it with that release"},
    {InstrReason::TargetsUnnamed, "targets-unnamed", Code::DataDropped, Severity::Note, "",
     "the text format names only the targets that the output defines: {count|value} will read as "
     "`** External Symbol **`",
     "[`{flag}` keeps the names of vtables]"},
    {InstrReason::HashSchemeDiffers, "hash-scheme-differs", Code::CompilerMismatch,
     Severity::Warning, "hash_mismatch",
     "clang will not match all front-end hashes: indexed version {version} tells it to hash as "
     "LLVM {output_scheme} does, and an input[, \"{file}\",] was hashed as LLVM {input_scheme} "
     "does",
     "llvm-cov is not affected; for `-fprofile-instr-use`, merge only the profiles of one release, "
     "for that release or a later one"},
    {InstrReason::LocalNamesDiffer, "local-names-differ", Code::CompilerMismatch, Severity::Warning,
     "unknown_function",
     "the compiler, LLVM {tool}, will not find {functions|local function}[, such as "
     "\"{function}\"]: it looks for "
     "`file:name`, and LLVM {since} and later write `file;name`",
     "collect the profile with the compiler that will use it"},
    {InstrReason::BitmapNumberingDiffers, "bitmap-numbering-differs", Code::CompilerMismatch,
     Severity::Warning, "",
     "the MC/DC bitmaps will be misread: indexed version {version} tells a reader to number test "
     "vectors as LLVM {output_scheme} does, and an input[, \"{file}\",] numbers them as LLVM "
     "{input_scheme} does",
     "use the llvm-cov of the compiler that built the program, and name its release with `--llvm`"},
    {InstrReason::VersionInDoubt, "version-in-doubt", Code::VersionInDoubt, Severity::Note, "",
     "the inputs do not show which of LLVM {candidates} hashed their functions: indexed version "
     "{version} is written, as for LLVM {chosen}",
     "llvm-cov does not mind if it can read that version; for `-fprofile-instr-use`, name the "
     "compiler's release with `--llvm`"},
};

}  // namespace

std::span<const ReasonEntry> merge_reasons() { return kMergeReasons; }

}  // namespace proflens::catalogue
