#include "instr/doctor/capture_rows.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "base/bytes/base64.hpp"
#include "instr/formats/signature.hpp"

namespace proflens {
namespace {

bool is_hex_digit(char c) { return std::isxdigit(static_cast<unsigned char>(c)) != 0; }

std::string without_digits(std::string_view word) {
  std::string rest(word);
  std::erase_if(rest, is_hex_digit);
  return rest;
}

bool begins_with_magic(std::string_view bytes) {
  constexpr size_t kTellingBytes = 4;
  return bytes.size() >= kTellingBytes && std::ranges::any_of(kSignatures, [&](const auto& known) {
           return may_start_with(as_bytes(bytes), known);
         });
}

}  // namespace

void split_words(std::string_view line, std::vector<std::string_view>& words) {
  // In base64, `=` is padding, which says nothing that the word's length does not.
  constexpr std::string_view kWordEnds = "\x1b \t,:;=[]";
  constexpr std::string_view kSeparators = kWordEnds.substr(1);
  words.clear();
  for (size_t start = line.find_first_not_of(kSeparators); start != line.npos;) {
    // A terminal's colour code runs from an escape to an `m`.
    const bool is_colour = line[start] == '\x1b';
    size_t end = is_colour ? line.find('m', start) : line.find_first_of(kWordEnds, start);
    if (!is_colour) words.push_back(line.substr(start, end - start));
    if (is_colour && end != line.npos) ++end;
    start = line.find_first_not_of(kSeparators, end);
  }
}

std::optional<std::string> from_hex(std::string_view word) {
  if (word.starts_with("0x") || word.starts_with("0X")) word.remove_prefix(2);
  if (word.empty() || word.size() % 2 != 0 || !std::ranges::all_of(word, is_hex_digit))
    return std::nullopt;
  std::string bytes;
  for (size_t at = 0; at < word.size(); at += 2) {
    uint8_t byte = 0;
    std::from_chars(&word[at], &word[at] + 2, byte, 16);
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

std::optional<std::string> RowLayout::decode(std::string_view word) const {
  if (encoding_ == Capture::Base64) {
    if (word.find_first_not_of(kBase64Digits) != word.npos) return std::nullopt;
    return from_base64(word, kBase64Digits);
  }
  auto bytes = from_hex(word);
  if (bytes && words_are_numbers_ && bytes->size() <= sizeof(uint64_t))
    std::ranges::reverse(*bytes);
  return bytes;
}

std::optional<RowLayout> RowLayout::starting_at(Words line, bool words_are_numbers) {
  constexpr size_t kLongestPrefix = 12;
  RowLayout layout;
  layout.words_are_numbers_ = words_are_numbers;
  for (size_t first = 0; first < std::min(line.size(), kLongestPrefix); ++first) {
    for (const Capture::Encoding encoding : {Capture::Hex, Capture::Base64}) {
      layout.encoding_ = encoding;
      std::string bytes = layout.decode(line[first]).value_or("");
      layout.word_size_ = bytes.size();
      size_t end = first + 1;
      for (; end < line.size() && encoding == Capture::Hex && !bytes.empty(); ++end) {
        const auto more = layout.decode(line[end]);
        if (!more || more->size() != layout.word_size_) break;
        bytes += *more;
      }
      if (!begins_with_magic(bytes)) continue;
      for (const std::string_view word : line.first(first))
        layout.prefix_.push_back(without_digits(word));
      layout.full_size_ = bytes.size();
      layout.has_last_column_ = end < line.size();
      return layout;
    }
  }
  return std::nullopt;
}

std::optional<std::string> RowLayout::bytes_in(Words line) const {
  if (line.size() <= prefix_.size() ||
      !std::ranges::equal(line.first(prefix_.size()), prefix_, {}, without_digits)) {
    return std::nullopt;
  }
  std::string bytes;
  size_t end = prefix_.size();
  for (; end < line.size() && bytes.size() < full_size_ && bytes.size() % word_size_ == 0; ++end) {
    const auto more = decode(line[end]);
    if (!more || more->size() > word_size_) break;
    bytes += *more;
  }
  if (end < line.size() && !has_last_column_) return std::nullopt;
  // On a last, short line, the characters can look like one more word.
  if (has_last_column_ && bytes.size() < full_size_) bytes.resize(bytes.size() / 4 * 4);
  return bytes.empty() ? std::nullopt : std::optional(std::move(bytes));
}

}  // namespace proflens
