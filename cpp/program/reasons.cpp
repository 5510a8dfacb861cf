#include "program/reasons.hpp"

namespace proflens {
namespace {

constexpr std::string_view kCopyAgain = "copy it again in binary mode, or build it again";

constexpr ReasonEntry kReasons[] = {
    {ProgramReason::CutShort, "program-cut-short", Code::Truncated, Severity::Error, "",
     "the program is probably cut short: it has {bound|byte}, but a {what} ends at offset {value}",
     kCopyAgain},
    {ProgramReason::Malformed, "program-malformed", Code::Malformed, Severity::Error, "",
     "the file begins like a program, but {detail}", kCopyAgain},
    {ProgramReason::TableTooLarge, "program-table-too-large", Code::LimitExceeded, Severity::Error,
     "", "the program has too many {what}: {value}, and the limit is {bound}", ""},
};

}  // namespace

std::span<const ReasonEntry> catalogue_of(ProgramReason) { return kReasons; }

}  // namespace proflens
