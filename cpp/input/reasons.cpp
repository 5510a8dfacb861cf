#include "input/reasons.hpp"
#include "base/diagnostics/file_reasons.hpp"

namespace proflens {
namespace {

constexpr std::string_view kGcovAdvice =
    "read it with gcov, `llvm-cov gcov`, lcov or gcovr; for LLVM's own profiles, build with "
    "`-fprofile-instr-generate` in place of `--coverage`";

constexpr ReasonEntry kReasons[] = {
    {OtherFileReason::GcovCounts, "gcov-counts", Code::NotAProfile, Severity::Error,
     "unrecognized_format",
     "not an instrumentation profile: this is a gcov counts file (.gcda)[ of version "
     "\"{gcov_version}\"]",
     kGcovAdvice},
    {OtherFileReason::GcovNotes, "gcov-notes", Code::NotAProfile, Severity::Error,
     "unrecognized_format",
     "not an instrumentation profile: this is a gcov notes file (.gcno)[ of version "
     "\"{gcov_version}\"]",
     kGcovAdvice},
    {OtherFileReason::SampleProfile, "sample-profile", Code::NotAProfile, Severity::Error,
     "unrecognized_format",
     "not an instrumentation profile: this is a sample (AutoFDO) profile, in the {format} format",
     "`proflens show`, `merge` and `diff` read it, and clang takes it with `-fprofile-sample-use`; "
     "coverage needs the counters of an instrumented program"},
    {OtherFileReason::HeapProfile, "heap-profile", Code::NotAProfile, Severity::Error,
     "unrecognized_format",
     "not an instrumentation profile: this is a MemProf heap profile, in the {format} format[, "
     "version {memprof_version}]",
     "`proflens show` lists its allocation sites"},
    {OtherFileReason::OtherProfile, "other-profile", Code::NotAProfile, Severity::Error,
     "unrecognized_format", "not an instrumentation profile: this is {what}",
     "read it with {reader}"},
    {OtherFileReason::Program, "program", Code::NotAProfile, Severity::Error, "unrecognized_format",
     "not an instrumentation profile: this is compiled code, {what}",
     "[the code has the section {profile_section}, so it is instrumented: run the program, and "
     "open the .profraw file that it writes]\n"
     "[no section {missing_section} was found: build with `-fprofile-generate` or "
     "`-fprofile-instr-generate`, run the program, and open the .profraw file that it writes]\n"
     "llvm-cov takes the program as its first argument, and the profile after `-instr-profile`"},
    {OtherFileReason::LfsPointer, "lfs-pointer", Code::NotAProfile, Severity::Error,
     "unrecognized_format",
     "not an instrumentation profile: this is a Git LFS pointer[ to a file of {size|byte}]",
     "fetch the real file with `git lfs install` and `git lfs pull`; in GitHub Actions, give "
     "actions/checkout `lfs: true`"},
    {OtherFileReason::WebPage, "web-page", Code::NotAProfile, Severity::Error,
     "unrecognized_format",
     "not an instrumentation profile: this is an {markup} page[ with the title \"{title}\"]",
     "a download probably failed, and saved the server's answer: check the address and the "
     "credentials, and use `curl --fail --location`"},
    {OtherFileReason::OtherText, "other-text", Code::NotAProfile, Severity::Error,
     "unrecognized_format",
     "not an instrumentation profile: this is text, but holds no record of a text profile[: it "
     "begins with \"{text}\"]",
     "check that this is the file that the program or `llvm-profdata merge` wrote; the output of "
     "`show` is for people, and only `merge --text` can be read back"},
    {OtherFileReason::Wrapped, "wrapped", Code::Wrapped, Severity::Error, "unrecognized_format",
     "the file is wrapped: this is {wrapper}", "unwrap it with `{command}`, and open the result"},
};

}  // namespace

std::span<const ReasonEntry> catalogue_of(OtherFileReason) { return kReasons; }

}  // namespace proflens
