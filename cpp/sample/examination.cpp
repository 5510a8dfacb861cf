#include "sample/examination.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/bytes/numbers.hpp"
#include "base/text_lines.hpp"
#include "input/marks.hpp"
#include "sample/formats/readers.hpp"
#include "sample/formats/readers_by_release.hpp"
#include "sample/reasons.hpp"

namespace proflens::sample {
namespace {

Result<> read(Bytes content, Examination& file, Findings& findings) {
  if (content.empty()) return fail(Diagnostic(SampleReason::Empty));
  if (const auto mark = marks::utf16_sample_profile(content))
    return fail(Diagnostic(SampleReason::Utf16).at(Section::Header, *mark));
  const auto reader = marks::binary_sample_profile(content) ? read_binary
                      : marks::gcc_sample_profile(content)  ? read_gcc
                                                            : read_text;
  return reader(content, file.layout, file.profile, findings);
}

/// No encoding has a whole sector of zeros, so one that the file has was never stored.
std::optional<Diagnostic> zeroed_sector(Bytes content) {
  const std::string sector(512, '\0');
  const std::string_view text = as_text(content);
  const size_t start = text.find(sector);
  if (start == text.npos) return std::nullopt;
  const size_t end = std::min(text.find_first_not_of('\0', start), text.size());
  return Diagnostic(SampleReason::Zeroed).at(Section::Functions, {start, end - start});
}

/// The evidence is that the file reads once the carriage returns are gone.
std::optional<Diagnostic> converted_line_ends(Bytes content) {
  const std::string_view text = as_text(content);
  std::string original;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' && (at == 0 || text[at - 1] != '\r')) return std::nullopt;
    if (!text.substr(at).starts_with("\r\n")) original += text[at];
  }
  Examination restored;
  Findings ignored;
  if (original.size() == text.size() || !read(as_bytes(original), restored, ignored))
    return std::nullopt;
  return Diagnostic(SampleReason::LineEndsConverted).at(Section::Header, {text.find("\r\n"), 2});
}

Diagnostic cause_of(Diagnostic fault, Bytes content) {
  if (fault.code() == Code::OutOfMemory || fault.code() == Code::LimitExceeded) return fault;
  return zeroed_sector(content)
      .or_else([&] { return converted_line_ends(content); })
      .value_or(std::move(fault));
}

/// LLVM takes text only as it writes it.
std::string obstacle_in_text(Bytes content) {
  const std::string_view text = as_text(content);
  if (text.contains("\xef\xbb\xbf")) return "it has a byte order mark";
  for (text::Lines lines(content); !lines.at_end();) {
    const text::Line line = lines.take();
    const std::string_view after = text.substr(static_cast<size_t>(line.range.end()), 2);
    if (after.starts_with('\r') && after != "\r\n")
      return "its lines end in carriage returns alone";
    if (line.indent.empty() && (after.starts_with(' ') || after.starts_with('\t')))
      return "line " + std::to_string(line.number) + " ends in white space";
  }
  return "";
}

std::optional<Diagnostic> refusal_by(const Release& consumer, const Examination& file,
                                     Bytes content) {
  const auto [releases, older_lack, newer_lack] = readers_of(file.layout, file.profile);
  const auto refusal = [&](const std::string& obstacle) -> Diagnostic {
    return Diagnostic(SampleReason::ReaderRefuses)
        .with("tool", consumer.llvm)
        .with("obstacle", obstacle);
  };
  if (releases.empty()) return refusal(older_lack);
  if (&consumer < &releases.front())
    return refusal(older_lack).with("readers", llvm_range(releases));
  if (&consumer > &releases.back())
    return refusal(newer_lack).with("readers", llvm_range(releases));
  const std::string obstacle =
      file.layout.format == Format::SampleText ? obstacle_in_text(content) : "";
  return obstacle.empty() ? std::nullopt : std::optional(refusal(obstacle));
}

}  // namespace

Examination examine(Bytes content, const Release* consumer, Findings& findings) {
  Examination file;
  if (Result<> outcome = read(content, file, findings); !outcome) {
    findings.add(cause_of(std::move(outcome.error()), content));
    file.profile.functions = {};
    return file;
  }
  file.is_read = true;
  if (file.profile.functions.empty()) findings.add(Diagnostic(SampleReason::NoFunctions));
  if (consumer == nullptr) return file;
  if (auto refusal = refusal_by(*consumer, file, content)) findings.add(*std::move(refusal));
  return file;
}

}  // namespace proflens::sample
