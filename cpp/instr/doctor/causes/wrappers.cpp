#include <algorithm>
#include <cctype>

#include "base/diagnostics/file_reasons.hpp"
#include "base/text_lines.hpp"
#include "input/reasons.hpp"
#include "instr/doctor/capture.hpp"
#include "instr/doctor/causes/causes.hpp"
#include "instr/formats/text/reader.hpp"

namespace proflens::causes {
namespace {

/// A way to spell a profile as text.
struct Wrapper {
  std::string_view magic;
  std::string_view name;
  std::string_view command;
};

constexpr std::string_view kBase64 = "base64 text";
constexpr std::string_view kBase64Command = "base64 -d < FILE > profile";
constexpr std::string_view kHexDump = "a hex dump";

constexpr Wrapper kWrappers[] = {
    // The five magic numbers of profiles, and gzip's, as base64 spells them.
    {"gXJmb3JwbP", kBase64, kBase64Command},
    {"gVJmb3JwbP", kBase64, kBase64Command},
    {"/2xwcm9mco", kBase64, kBase64Command},
    {"/2xwcm9mUo", kBase64, kBase64Command},
    {"/2xwcm9maY", kBase64, kBase64Command},
    {"H4sI", kBase64, kBase64Command},
    {"-----BEGIN CERTIFICATE-----\r\ngXJm", kBase64, "certutil -decode FILE profile"},
    {"00000000: ", kHexDump, "xxd -r FILE > profile"},
    {"0000000: ", kHexDump, "xxd -r FILE > profile"},
};

std::optional<Wrapper> known_wrapper(std::string_view text) {
  for (const Wrapper& known : kWrappers) {
    if (text.starts_with(known.magic)) return known;
  }
  return std::nullopt;
}

std::string hex_digits_in(std::string_view text) {
  std::string digits;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (std::isxdigit(byte) != 0) digits += static_cast<char>(std::tolower(byte));
  }
  return digits;
}

/// A text profile has no magic number to spell, but no line of one looks like this.
std::optional<Wrapper> other_base64(std::string_view text) {
  constexpr size_t kShortestLine = 60;
  const std::string_view start = text.substr(0, 4096);
  const auto is_digit = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("+/=\r\n").contains(c);
  };
  if (std::min(start.find('\n'), start.size()) < kShortestLine ||
      !std::ranges::all_of(start, is_digit) ||
      start.find_first_of("GHIJKLMNOPQRSTUVWXYZ") == start.npos) {
    return std::nullopt;
  }
  return Wrapper{text.substr(0, 8), kBase64, kBase64Command};
}

/// Dumps without a layout of their own are known by the magic number that they spell.
std::optional<Wrapper> other_hex_dump(std::string_view text) {
  const std::string digits = hex_digits_in(text.substr(0, 64));
  for (const Signature& signature : kSignatures) {
    const auto magic = signature.on_disk();
    const size_t start = digits.find(to_hex(as_bytes({magic.data(), magic.size()})));
    if (start == 0) return Wrapper{text.substr(0, 16), kHexDump, "xxd -r -p FILE > profile"};
    if (text.starts_with("00000000  ") && start == 8) {
      return Wrapper{text.substr(0, 8), kHexDump,
                     "sed 's/ /:/; s/  */ /g' FILE | xxd -r > profile"};
    }
  }
  return std::nullopt;
}

Diagnostic describe(const Wrapper& known, uint64_t start) {
  return Diagnostic(OtherFileReason::Wrapped)
      .at(Section::Header, {start, known.magic.size()})
      .with("wrapper", known.name)
      .with("command", known.command);
}

/// No one command of the system unwraps these.
Diagnostic describe(const Capture& capture) {
  constexpr std::string_view kNames[] = {kHexDump, kBase64, "Intel HEX"};
  return Diagnostic(OtherFileReason::Wrapped)
      .at(Section::Header, capture.first_line)
      .with("wrapper", std::string(kNames[capture.encoding]) +
                           (capture.has_log_lines ? " among log lines" : ""))
      .with("command", "proflens merge --salvage FILE -o out.profdata");
}

}  // namespace

Verdict wrapper(const Reading& reading) {
  if (reading.info.signature || begins_with_text_record(reading)) return std::nullopt;
  // An editor may have put a byte order mark or empty lines before an encoding.
  const uint64_t start =
      reading.info.format == Format::Text ? text::Lines(reading.content).peek().range.offset : 0;
  const std::string_view text = as_text(slice_from(reading.content, start));
  const auto found = known_wrapper(text).or_else([&] { return other_hex_dump(text); }).or_else([&] {
    return other_base64(text);
  });
  const bool may_be_capture = found ? found->name == kBase64 || found->name == kHexDump
                                    : !text::has_marks_of_profile(reading.content);
  auto capture = may_be_capture ? find_capture(as_text(reading.content)) : std::nullopt;
  if (!found && !capture) return std::nullopt;
  Diagnosis diagnosis{found && !(capture && capture->has_log_lines) ? describe(*found, start)
                                                                    : describe(*capture)};
  if (capture) diagnosis.original = std::move(capture->bytes);
  return diagnosis;
}

}  // namespace proflens::causes
