#include "coverage/report/reasons.hpp"

namespace proflens {
namespace {

constexpr std::string_view kStaleAdvice =
    "build and run the program again, or give `--sources` the revision that was compiled";

constexpr ReasonEntry kReasons[] = {
    {ReportReason::SourceTooShort, "source-too-short", Code::StaleSource, Severity::Warning, "",
     "the source[ {source}] is not the one that was compiled, and is not used: it has "
     "{lines|line}, but the mapping has code on line {mapped_line}",
     kStaleAdvice},
    {ReportReason::SourceDiffers, "source-differs", Code::StaleSource, Severity::Warning, "",
     "the source[ {source}] is not the one that was compiled, and is not used: a region at line "
     "{mapped_line}, column {column} does not fit its text",
     kStaleAdvice},
    {ReportReason::SourceAmbiguous, "source-ambiguous", Code::InvalidOption, Severity::Warning, "",
     "no source is used for {count|file}, since the end of the path fits several alike[: {files}]",
     "give `--sources` the root of the project itself"},
    {ReportReason::NoSourceFound, "no-source-found", Code::InvalidOption, Severity::Warning, "",
     "the folder of sources has none of the files that the mapping names[, such as {file}]",
     "give `--sources` the root of the project itself"},
    {ReportReason::MarkerNotClosed, "marker-not-closed", Code::Malformed, Severity::Warning, "",
     "the {marker} on line {marker_line}[ of {source}] is never stopped, so it excludes the rest "
     "of the file",
     ""},
    {ReportReason::MarkerNotOpened, "marker-not-opened", Code::Malformed, Severity::Warning, "",
     "the {marker} on line {marker_line}[ of {source}] has no start before it, and excludes "
     "nothing",
     ""},
    {ReportReason::NotAPatch, "not-a-patch", Code::InvalidOption, Severity::Error, "",
     "this is not a patch in the unified format: {detail}",
     "make one with `git diff --no-color BASE`, `git format-patch` or `diff -u`, and save it as "
     "UTF-8"},
    {ReportReason::PatchDamaged, "patch-damaged", Code::Malformed, Severity::Error, "",
     "the patch is damaged at line {line}: {detail}",
     "make it again, and do not pass it through anything that wraps or cuts lines"},
    {ReportReason::PatchPathAmbiguous, "patch-path-ambiguous", Code::InvalidOption,
     Severity::Warning, "",
     "the changes to a file of the patch[, {file},] are not counted, since its path fits "
     "{count|source} alike[: {files}]",
     "give `--sources` the folder that the patch's paths start from"},
    {ReportReason::AllIgnored, "all-ignored", Code::InvalidOption, Severity::Warning, "",
     "the report is empty: `--ignore` matches every path[, such as {file}]",
     "a pattern may match anywhere in the whole path, the folders above the project included"},
    {ReportReason::BaselineOfOtherBuild, "baseline-of-other-build", Code::StaleFunction,
     Severity::Note, "",
     "the baseline is from another build: the functions that have changed since are left out of "
     "the comparison",
     ""},
    {ReportReason::CoverageTooLow, "coverage-too-low", Code::ThresholdMissed, Severity::Error, "",
     "the coverage of {what} is {percent}, below the minimum of {minimum}: {covered} of {count}",
     ""},
    {ReportReason::NothingToGate, "nothing-to-gate", Code::ThresholdMissed, Severity::Error, "",
     "the minimum of {minimum} cannot be met: the report has no {what}",
     "look at what was filtered out; clang records branches from release 12, and rustc only with "
     "`-Zcoverage-options=branch`"},
    {ReportReason::GateInDoubt, "gate-in-doubt", Code::ThresholdMissed, Severity::Error, "",
     "no minimum can be said to be met, since the figures lack {functions|function}",
     "mend what the warnings above name"},
    {ReportReason::ReportDamaged, "report-damaged", Code::Malformed, Severity::Error, "",
     "this coverage report {what}[: {detail}]",
     "write it again with `proflens coverage --format json`, and keep other output out of the "
     "file"},
    {ReportReason::ReportTooNew, "report-too-new", Code::UnsupportedVersion, Severity::Error, "",
     "this coverage report has schema {schema}, and this release of proflens reads up to {limit}",
     "open it with the release that wrote it, or a later one"},
};

}  // namespace

std::span<const ReasonEntry> catalogue_of(ReportReason) { return kReasons; }

}  // namespace proflens
