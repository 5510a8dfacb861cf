#include "sample/reasons.hpp"

namespace proflens {
namespace {

constexpr std::string_view kCopyAgain =
    "the file was damaged after it was written: copy it again in binary mode, or make it again "
    "from its recording";
constexpr std::string_view kUpdate =
    "a newer tool may have written it: update proflens, or have that tool write text";

constexpr ReasonEntry kReasons[] = {
    {SampleReason::Empty, "sample-empty", Code::EmptyRawProfile, Severity::Error, "",
     "the sample profile is empty: it has 0 bytes",
     "the tool that made it was stopped, or found the disk full: make it again"},
    {SampleReason::NoFunctions, "sample-no-functions", Code::NoFunctions, Severity::Warning, "",
     "the sample profile holds no functions[: the filters left none of {functions}]",
     "check any filter, that the recording has branch samples of this very program, and that the "
     "program has "
     "debug info"},
    {SampleReason::UnknownEncoding, "sample-unknown-encoding", Code::UnsupportedVersion,
     Severity::Error, "",
     "this is a sample profile in an encoding that proflens does not know, number {encoding}",
     kUpdate},
    {SampleReason::UnknownVersion, "sample-unknown-version", Code::UnsupportedVersion,
     Severity::Error, "", "this sample profile has version {version}, and proflens reads {known}",
     kUpdate},
    {SampleReason::UnknownFlag, "sample-unknown-flag", Code::UnknownFlag, Severity::Error, "",
     "the {part} section of this sample profile has a flag that proflens does not know: bit {bit}",
     kUpdate},
    {SampleReason::UnknownSection, "sample-unknown-section", Code::UnsupportedData,
     Severity::Warning, "",
     "this sample profile has {length|byte} in a section of the unknown type {type}, which a merge "
     "leaves out",
     kUpdate},
    {SampleReason::Malformed, "sample-malformed", Code::Malformed, Severity::Error, "",
     "the {section} section of this sample profile is malformed: {detail}", kCopyAgain},
    {SampleReason::SectionCorrupt, "sample-section-corrupt", Code::UncompressFailed,
     Severity::Error, "",
     "the compressed {section} section of this sample profile is damaged: {detail}", kCopyAgain},
    {SampleReason::TrailingBytes, "sample-trailing-bytes", Code::StrayBytes, Severity::Error, "",
     "the sample profile is followed by {length|byte} of something else, which a compiler would "
     "ignore",
     "if two profiles were joined with `cat`, give both to `proflens merge` instead"},
    {SampleReason::Zeroed, "sample-zeroed", Code::ZeroedData, Severity::Error, "",
     "the sample profile has {length|zero byte} at offset {offset}, where its content should be",
     "the machine probably stopped before the file reached the disk: make or copy it again"},
    {SampleReason::LineEndsConverted, "sample-line-ends-converted", Code::TextModeDamage,
     Severity::Error, "",
     "the sample profile was handled as text: a carriage return was put before each line feed",
     "copy it again in binary mode; in Git, mark it `binary` in .gitattributes"},
    {SampleReason::Utf16, "sample-utf16", Code::TextModeDamage, Severity::Error, "",
     "the sample profile was saved as UTF-16 text, as `>` does in Windows PowerShell",
     "write it with `-o FILE` in place of `>`; in an editor, save it as UTF-8"},
    {SampleReason::SummaryDiffers, "sample-summary-differs", Code::Malformed, Severity::Warning, "",
     "the lines of this sample profile have {found} samples, and its summary says {stated}",
     "a count was probably damaged or edited, and a compiler tells hot from cold by the summary: "
     "copy the file again, or have `proflens merge` write a new summary"},
    {SampleReason::BadLine, "sample-bad-line", Code::Malformed, Severity::Error, "",
     "line {line} of this sample profile[, \"{text}\",] {problem}",
     "a function begins with `name:total:head`, and each line below it, indented by one space for "
     "each level, is `offset: samples` or `offset: callee:total`"},
    {SampleReason::TooDeep, "sample-too-deep", Code::LimitExceeded, Severity::Error, "",
     "calls are nested more deeply than the limit of {limit|level}",
     "no compiler inlines so deeply, so the file is probably damaged"},
    {SampleReason::InflatesTooFar, "sample-inflates-too-far", Code::LimitExceeded, Severity::Error,
     "", "the sections of this sample profile inflate past the limit of {limit|byte}",
     "have its maker write it without compression"},
    {SampleReason::ReaderRefuses, "sample-reader-refuses", Code::ReaderRefuses, Severity::Error, "",
     "the tools of LLVM {tool} cannot use this sample profile, because {obstacle}",
     "convert it with `proflens merge --llvm {tool} FILE -o out.afdo`[, or use LLVM {readers}]"},
    {SampleReason::Overflow, "sample-overflow", Code::CounterOverflow, Severity::Warning, "",
     "a count of samples does not fit in 64 bits[ in function \"{function}\"], and stops at the "
     "largest that does",
     "lower the weights, and do not merge an output into itself again and again"},
    {SampleReason::ChecksumsDiffer, "sample-checksums-differ", Code::HashMismatch,
     Severity::Warning, "",
     "a function[, \"{function}\",] or a callee in it has several checksums: the one with the most "
     "samples is kept, and {dropped} samples are dropped",
     "its control flow changed between two builds: merge only the profiles of one build"},
    {SampleReason::MixedKinds, "sample-mixed-kinds", Code::MixedInstrumentation, Severity::Error,
     "",
     "the profiles count different things: {first_kind}[ in \"{first_file}\"] cannot go with "
     "{second_kind}[ in \"{second_file}\"]",
     "keep each kind apart: a compiler takes one profile of one kind"},
    {SampleReason::NotSamples, "not-samples", Code::MixedInstrumentation, Severity::Error, "",
     "`--sample` is for sample profiles, and the file[ \"{file}\"] is an instrumentation profile",
     "leave `--sample` out"},
    {SampleReason::MixedDiscriminators, "sample-mixed-discriminators", Code::MixedInstrumentation,
     Severity::Warning, "",
     "one profile[, \"{first_file}\",] has flow-sensitive discriminators and another[, "
     "\"{second_file}\",] does not: the output is marked as flow-sensitive",
     "the two builds number the parts of a line differently: collect all profiles with or without "
     "`-enable-fs-discriminator`"},
    {SampleReason::CannotWrite, "sample-cannot-write", Code::UnsupportedData, Severity::Error, "",
     "nothing was written: {target} cannot hold {what}[, as in \"{function}\"]", "[{remedy}]"},
    {SampleReason::LeftOut, "sample-left-out", Code::DataDropped, Severity::Warning, "",
     "the output lacks {what}, which {target} cannot hold", "[{remedy}]"},
    {SampleReason::NamesHashed, "sample-names-hashed", Code::DataDropped, Severity::Note, "",
     "the output has hashes in the place of names, as an input[, \"{file}\",] does", ""},
    {SampleReason::HashesAsText, "sample-hashes-as-text", Code::DataDropped, Severity::Warning, "",
     "only hashes are known of some names: the text has them as numbers, which a compiler matches "
     "with no function",
     "write extbinary for the compiler; `proflens merge` makes that of a text whose names are all "
     "hashes"},
    {SampleReason::NoSuchFunction, "sample-no-such-function", Code::InvalidOption, Severity::Note,
     "", "no function has exactly this name[: \"{function}\"]",
     "`--function` takes a whole stored name here, or a context in brackets; `--csv` lists them"},
};

}  // namespace

std::span<const ReasonEntry> catalogue_of(SampleReason) { return kReasons; }

}  // namespace proflens
