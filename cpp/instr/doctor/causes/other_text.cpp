#include "base/diagnostics/file_reasons.hpp"
#include "base/text_lines.hpp"
#include "input/reasons.hpp"
#include "instr/doctor/causes/causes.hpp"
#include "instr/formats/text/reader.hpp"
#include "instr/formats/text/syntax.hpp"

namespace proflens::causes {
namespace {

/// Even a badly damaged profile has a header line, a tool's comment, or a number under a name.
bool resembles_text_profile(Bytes content) {
  constexpr int kLinesTried = 8;
  if (text::has_marks_of_profile(content)) return true;
  text::Lines lines(content);
  const text::Line first = lines.take();
  if (first.text.starts_with(':')) return true;
  // A tool's file that was cut within its first comment.
  const std::string_view rest = text::trimmed(as_text(slice_from(content, first.range.end())));
  if (!rest.empty() && text::kHashComment.starts_with(rest)) return true;
  if (text::is_number(first.text)) return false;
  for (int seen = 1; seen < kLinesTried && !lines.at_end(); ++seen) {
    if (text::is_number(lines.take().text)) return true;
  }
  return false;
}

}  // namespace

bool begins_with_text_record(const Reading& reading) {
  return reading.info.format == Format::Text && text::has_number_under_name(reading.content);
}

Verdict other_text(const Reading& reading) {
  if (reading.info.format != Format::Text || !reading.fault) return std::nullopt;
  if (resembles_text_profile(reading.content)) return std::nullopt;
  const text::Line first = text::Lines(reading.content).peek();
  constexpr size_t kQuoted = 80;
  return Diagnosis{Diagnostic(OtherFileReason::OtherText)
                       .at(Section::Header, first.range)
                       .with_private("text", std::string(first.text.substr(0, kQuoted)))};
}

}  // namespace proflens::causes
