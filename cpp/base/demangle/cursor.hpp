#pragma once

#include <cstddef>
#include <string_view>

#include "base/demangle/characters.hpp"

namespace proflens::demangling {

// A place in a symbol. Failure is sticky and makes the rest look empty, so a parser only has to
// test for it where it would loop or recurse.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : text_(text) {}

  bool failed() const { return failed_; }
  void fail() {
    failed_ = true;
    position_ = text_.size();
  }

  size_t position() const { return position_; }
  void seek(size_t position) {
    if (!failed_) position_ = position;
  }

  std::string_view rest() const { return text_.substr(position_); }
  char peek(size_t ahead = 0) const {
    return ahead < text_.size() - position_ ? text_[position_ + ahead] : '\0';
  }

  std::string_view take(size_t size) {
    const std::string_view taken = rest().substr(0, size);
    position_ += taken.size();
    if (taken.size() < size) fail();
    return taken;
  }

  char next() {
    const char c = peek();
    take(1);
    return c;
  }

  bool eat(char c) {
    if (peek() != c) return false;
    ++position_;
    return true;
  }

  bool eat(std::string_view word) {
    if (!rest().starts_with(word)) return false;
    position_ += word.size();
    return true;
  }

  bool eat_any(std::string_view choices) { return choices.contains(peek()) && eat(peek()); }

  void expect(char c) {
    if (!eat(c)) fail();
  }

  std::string_view take_while(bool (*matches)(char)) {
    size_t size = 0;
    while (matches(peek(size))) ++size;
    return take(size);
  }

  // The decimal length of something that follows in the symbol.
  size_t take_length() {
    if (eat('0')) return 0;
    if (!is_digit(peek())) fail();
    size_t length = 0;
    while (is_digit(peek())) {
      length = length * 10 + static_cast<size_t>(next() - '0');
      if (length > text_.size()) fail();
    }
    return length;
  }

  // For lists that end in E: whether another item follows.
  bool more_items() { return !failed_ && !eat('E'); }

 private:
  std::string_view text_;
  size_t position_ = 0;
  bool failed_ = false;
};

}  // namespace proflens::demangling
