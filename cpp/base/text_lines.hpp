#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/bytes/bytes.hpp"

namespace proflens::text {

/// Whether the first bytes have no control character that text would lack.
bool looks_like_text(Bytes bytes);

struct Line {
  /// Without the white space around it.
  std::string_view text;
  uint64_t number = 0;
  ByteRange range;
  /// The white space before it.
  std::string_view indent;
};

/// The lines of a text file that are neither blank nor comments, however the file was saved.
class Lines {
 public:
  explicit Lines(Bytes file);

  bool at_end() const { return current_.text.empty(); }
  const Line& peek() const { return current_; }
  Line take();
  /// The number of the last line that was taken.
  uint64_t last_number() const { return last_number_; }
  uint64_t file_size() const { return file_.size(); }

 private:
  void advance();

  std::string_view file_;
  size_t next_ = 0;
  uint64_t last_number_ = 0;
  Line current_;
};

std::string_view trimmed(std::string_view text);

enum class Base { Decimal, Any };

/// Any base means decimal, 0x, 0b, 0o, or a leading 0 for octal.
std::optional<uint64_t> parse_number(std::string_view text, Base base = Base::Decimal);

inline bool is_number(std::string_view text) { return parse_number(text, Base::Any).has_value(); }

/// Whether the second line is a number, as the hash under the name of a function is.
bool has_number_under_name(Bytes text);

}  // namespace proflens::text
