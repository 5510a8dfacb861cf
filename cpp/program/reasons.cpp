#include "program/reasons.hpp"

namespace proflens {
namespace {

constexpr std::string_view kCopyAgain = "copy it again in binary mode, or build it again";

constexpr ReasonEntry kReasons[] = {
    {ProgramReason::CutShort, "program-cut-short", Code::Truncated, Severity::Error, "",
     "the program is probably cut short: it has {bound|byte}, but a {what} ends at offset "
     "{value}[, in its member {member}]",
     kCopyAgain},
    {ProgramReason::Malformed, "program-malformed", Code::Malformed, Severity::Error, "",
     "the file begins like a program, but {detail}[, in its member {member}]", kCopyAgain},
    {ProgramReason::TableTooLarge, "program-table-too-large", Code::LimitExceeded, Severity::Error,
     "",
     "the program has too many {what}: {value}, and the limit is {bound}[, in its member {member}]",
     ""},
    {ProgramReason::NotInstrumented, "program-not-instrumented", Code::NotAProfile, Severity::Error,
     "", "this is compiled code without instrumentation: it has no section of counters",
     "build with `-fprofile-generate` or `-fprofile-instr-generate`, run the program, and open the "
     ".profraw file that it writes"},
    {ProgramReason::MemberMissing, "archive-member-missing", Code::Unreadable, Severity::Error, "",
     "this thin archive holds only the paths of its members, and one cannot be opened[: {member}]",
     "keep the objects where the archive was made, or give the objects themselves: a browser "
     "cannot open a file by its path"},
    {ProgramReason::CompressedSection, "program-section-compressed", Code::UnsupportedData,
     Severity::Error, "",
     "the section with the program's {what} is compressed, and proflens inflates only debug info",
     "link with `--compress-debug-sections` in place of `--compress-sections`"},
};

}  // namespace

std::span<const ReasonEntry> catalogue_of(ProgramReason) { return kReasons; }

}  // namespace proflens
