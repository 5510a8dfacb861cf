#include "instr/catalogue/tables.hpp"

namespace proflens::catalogue {
namespace {

constexpr std::string_view kEditAdvice =
    "write the number on line {line} in plain digits, with no sign, separator or exponent; if it "
    "is meant to be a name, a line is missing above it";

constexpr ReasonEntry kTextReasons[] = {
    {InstrReason::TextTruncated, "text-truncated", Code::Truncated, Severity::Error, "truncated",
     "the file is cut short[ in function \"{function}\"]: it ends after line {line}, at offset "
     "{offset}, before the {field}, missing at least {missing|byte}",
     "copy the whole file again; if it was edited, make the declared numbers of counters, sites "
     "and values match the lines that follow"},
    {InstrReason::LastLineUnfinished, "last-line-unfinished", Code::Truncated, Severity::Warning,
     "",
     "the file may be cut short: a tool wrote it, but its last line has no line feed, so that "
     "line's number may lack digits",
     "compare the file's size with the original; if it is whole, as after an editor or `$(...)` "
     "has trimmed it, add the line feed"},
    {InstrReason::EndsInHeading, "ends-in-heading", Code::Truncated, Severity::Warning, "",
     "the file is probably cut short: it ends in a comment that a tool writes before more data",
     "compare the file's size with the original, and fetch or write it again"},
    {InstrReason::ZeroByteInText, "zero-byte-in-text", Code::Malformed, Severity::Error, "",
     "a text profile cannot have zero bytes: line {line} has {length}", kDamageAdvice},
    {InstrReason::UnknownHeaderLine, "unknown-header-line", Code::Malformed, Severity::Error,
     "bad_header", "unknown header line: line {line}[, \"{text}\",] is none of {known}",
     "correct or remove the line"},
    {InstrReason::LateHeaderLine, "late-header-line", Code::Malformed, Severity::Error, "malformed",
     "a header line follows the first function: line {line}[, \"{text}\",] belongs at the top",
     "move the line to the top; if two profiles were joined with `cat`, merge them instead"},
    {InstrReason::HashNotInteger, "hash-not-integer", Code::Malformed, Severity::Error, "malformed",
     "the function hash is not an integer[ in function \"{function}\"]: line {line} should hold a "
     "number from 0 to 18446744073709551615[, not \"{text}\"]",
     kEditAdvice},
    {InstrReason::CounterNumberNotInteger, "counter-number-not-integer", Code::Malformed,
     Severity::Error, "malformed",
     "the number of counters is not an integer[ in function \"{function}\"]: line {line} should "
     "hold a decimal number from 1 to 4294967295[, not \"{text}\"]",
     kEditAdvice},
    {InstrReason::CountNotInteger, "count-not-integer", Code::Malformed, Severity::Error,
     "malformed",
     "a count is not an integer[ in function \"{function}\"]: line {line} should hold a decimal "
     "number from 0 to 18446744073709551615[, not \"{text}\"]",
     kEditAdvice},
    {InstrReason::FieldNotInteger, "field-not-integer", Code::Malformed, Severity::Error,
     "malformed",
     "the {field} is not an integer[ in function \"{function}\"]: line {line} should hold a number "
     "from 0 to {bound}[, not \"{text}\"]",
     kEditAdvice},
    {InstrReason::TextValueKindCount, "text-value-kind-count", Code::Malformed, Severity::Error,
     "malformed",
     "the number of value kinds is invalid[ in function \"{function}\"]: line {line} says {value}, "
     "and must say 1 to {bound}",
     "if line {line} is one more counter, correct the number of counters above it"},
    {InstrReason::ValueWithoutCount, "value-without-count", Code::Malformed, Severity::Error,
     "malformed",
     "a profiled value has no count[ in function \"{function}\"]: line {line} should have the form "
     "value:count[, not \"{text}\"]",
     "correct line {line}, or the number of values above it"},
};

}  // namespace

std::span<const ReasonEntry> text_reasons() { return kTextReasons; }

}  // namespace proflens::catalogue
