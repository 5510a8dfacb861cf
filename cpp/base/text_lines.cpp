#include "base/text_lines.hpp"

#include <algorithm>
#include <charconv>

namespace proflens::text {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

int take_base_prefix(std::string_view& text) {
  if (text.size() < 2 || text[0] != '0') return 10;
  const int letter = text[1] | 0x20;
  if (letter != 'x' && letter != 'b' && letter != 'o') return 8;
  text.remove_prefix(2);
  return letter == 'x' ? 16 : letter == 'b' ? 2 : 8;
}

}  // namespace

bool looks_like_text(Bytes bytes) {
  constexpr size_t kSampled = 256;
  // A function name may hold nearly anything, but a binary header is sure to have such bytes.
  return std::ranges::none_of(bytes.first(std::min(bytes.size(), kSampled)),
                              [](uint8_t byte) { return byte == 0 || byte == 0xff; });
}

Lines::Lines(Bytes file) : file_(as_text(file)) { advance(); }

Line Lines::take() {
  const Line line = current_;
  last_number_ = line.number;
  advance();
  return line;
}

void Lines::advance() {
  while (next_ < file_.size()) {
    size_t end = next_;
    while (end < file_.size() && file_[end] != '\n' && file_[end] != '\r') ++end;
    std::string_view text = file_.substr(next_, end - next_);
    next_ = end + (file_.substr(end).starts_with("\r\n") ? 2 : 1);
    ++current_.number;
    // On any line, because files that were joined keep their marks.
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    const char* const start = std::to_address(text.begin());
    text = trimmed(text);
    if (text.empty() || text.front() == '#') continue;
    current_.text = text;
    current_.indent = {start, std::to_address(text.begin())};
    current_.range = {static_cast<uint64_t>(text.data() - file_.data()), text.size()};
    return;
  }
  current_.text = {};
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::optional<uint64_t> parse_number(std::string_view text, Base base) {
  const int radix = base == Base::Any ? take_base_prefix(text) : 10;
  uint64_t value = 0;
  const char* const first = std::to_address(text.begin());
  const auto [end, error] = std::from_chars(first, first + text.size(), value, radix);
  if (error != std::errc() || end != first + text.size()) return std::nullopt;
  return value;
}

bool has_number_under_name(Bytes text) {
  Lines lines(text);
  lines.take();
  return is_number(lines.peek().text) &&
         lines.peek().text.size() <= std::string_view("18446744073709551615").size();
}

}  // namespace proflens::text
