#include <algorithm>
#include <utility>

#include "base/diagnostics/file_reasons.hpp"
#include "input/reasons.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/doctor/causes/causes.hpp"

namespace proflens::causes {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";
constexpr std::string_view kReplacementCharacter = "\xef\xbf\xbd";

/// A magic number's six letters survive any decoder, unlike the bytes at its two ends.
struct MangledMagic {
  std::string_view before;
  std::string_view after;
};

std::optional<MangledMagic> find_mangled_magic(std::string_view text) {
  constexpr size_t kLongestCharacter = 3;
  if (text.starts_with(kUtf8Mark)) text.remove_prefix(kUtf8Mark.size());
  for (const Signature& signature : kSignatures) {
    const std::array<char, 8> magic = signature.on_disk();
    const std::string_view letters(magic.data() + 1, 6);
    const size_t start = text.substr(0, kLongestCharacter + letters.size()).find(letters);
    if (start == text.npos) continue;
    const MangledMagic found{text.substr(0, start), text.substr(start + letters.size(), 12)};
    // One wrong end is other damage, and without the version word's zeros this is just a name.
    if (found.before == std::string_view(magic.data(), 1) ||
        found.after.starts_with(magic.back()) || !found.after.contains('\0')) {
      continue;
    }
    return found;
  }
  return std::nullopt;
}

/// The bytes that were read as Latin-1, if every character is one.
std::optional<std::string> latin1_of(std::string_view utf8) {
  if (utf8.starts_with(kUtf8Mark)) utf8.remove_prefix(kUtf8Mark.size());
  std::string bytes;
  for (size_t i = 0; i < utf8.size(); ++i) {
    if ((utf8[i] & 0x80) == 0) {
      bytes += utf8[i];
    } else if ((utf8[i] & 0xfe) == 0xc2 && i + 1 < utf8.size()) {
      bytes += static_cast<char>((utf8[i] & 3) << 6 | (utf8[i + 1] & 0x3f));
      ++i;
    } else {
      return std::nullopt;
    }
  }
  return bytes;
}

}  // namespace

Verdict text_decoder(const Reading& reading) {
  const std::string_view text = as_text(reading.content);
  const auto magic = reading.info.signature ? std::nullopt : find_mangled_magic(text);
  if (!magic) return std::nullopt;
  const auto about = [&](Reason reason) {
    return about_file(reason, reading.content, 2 * magic->before.size() + 6);
  };

  if (magic->before == kReplacementCharacter) {
    return Diagnosis{about(InstrReason::BytesReplaced)
                         .with("fate", "replaced by U+FFFD")
                         .with("replacements", occurrences(text, kReplacementCharacter))};
  }
  if (magic->before.size() < 2) {
    return Diagnosis{about(InstrReason::BytesReplaced)
                         .with("fate", magic->before.empty() ? "dropped" : "replaced")};
  }
  const auto sequences = std::ranges::count_if(text, [](char c) { return (c & 0xc0) == 0xc0; });
  Diagnosis diagnosis{
      about(InstrReason::EncodedAsUtf8).with("replacements", static_cast<uint64_t>(sequences))};
  if (auto original = latin1_of(text); original && read_strictly(as_bytes(*original)).is_sound()) {
    diagnosis.original = std::move(original);
  }
  return diagnosis;
}

Verdict zeros_removed(const Reading& reading) {
  // Every version word has zeros, and so has every size in a header.
  constexpr size_t kTellingBytes = 64;
  const std::string_view text = as_text(reading.content);
  if (!reading.info.signature || text.size() < kTellingBytes || text.contains('\0'))
    return std::nullopt;
  return Diagnosis{about_file(InstrReason::ZerosRemoved, reading.content, kPreambleBytes)};
}

Verdict utf16_redirect(const Reading& reading) {
  const std::string_view text = as_text(reading.content);
  const bool is_little_endian = text.starts_with("\xff\xfe");
  if (!is_little_endian && !text.starts_with("\xfe\xff")) return std::nullopt;

  // Which code page gave the other characters is not known, so only ASCII can be taken back.
  constexpr char kUnknown = '?';
  std::string narrow;
  bool is_ascii = true;
  Cursor units(reading.content, {2, text.size() - 2},
               is_little_endian ? ByteOrder::Little : ByteOrder::Big);
  while (units.has(2)) {
    const auto unit = units.read<uint16_t>();
    is_ascii &= unit < 0x80;
    narrow += unit < 0x80 ? static_cast<char>(unit) : kUnknown;
  }
  const auto magic = find_mangled_magic(narrow);
  const Reading inner = read_strictly(as_bytes(narrow));
  if (!magic && other_text(inner))
    return Diagnosis{about_file(OtherFileReason::OtherText, reading.content, 2)};
  if (!magic && inner.info.format != Format::Text) return std::nullopt;

  Diagnosis diagnosis{about_file(InstrReason::EncodedAsUtf16, reading.content, 2)
                          .with("format", magic ? "binary" : "text")
                          .with("lines", occurrences(narrow, "\n"))};
  if (!magic && is_ascii) diagnosis.original = std::move(narrow);
  return diagnosis;
}

}  // namespace proflens::causes
