#include "paths/words.hpp"

#include <utility>

namespace proflens::paths {
namespace {

bool is_space(char c) { return std::string_view(" \t\r\n").contains(c); }
bool is_quote(char c) { return c == '"' || c == '\''; }

class Splitter {
 public:
  explicit Splitter(std::string_view line) : rest_(line) {}

  std::vector<std::string> split() && {
    while (!rest_.empty()) {
      const char c = take();
      if (is_quote(c)) {
        take_quoted(c);
      } else if (c == '[' && opens_list()) {
        in_list_ = true;
        end_word();
      } else if (is_space(c) || (in_list_ && (c == ',' || c == ']'))) {
        in_list_ = in_list_ && c != ']';
        end_word();
      } else if (c == '\\' && escapes_next()) {
        if (const char next = take(); next != '\r' && next != '\n') word_ += next;
      } else {
        word_ += c;
      }
    }
    end_word();
    return std::move(words_);
  }

 private:
  char take() {
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  bool opens_list() const {
    const size_t first = rest_.find_first_not_of(" \t\r\n");
    return first != rest_.npos && is_quote(rest_[first]);
  }

  bool escapes_next() const {
    if (rest_.empty()) return false;
    // In `out\ -O2` the backslash ends a Windows directory.
    return is_quote(rest_[0]) || (is_space(rest_[0]) && !rest_.starts_with(" -"));
  }

  /// A quote that is never closed runs to the end, as it does while one is still typing.
  void take_quoted(char quote) {
    while (!rest_.empty()) {
      const char c = take();
      if (c == quote) return;
      const bool is_escape =
          c == '\\' && quote == '"' && !rest_.empty() && (in_list_ || is_inner_quote());
      word_ += is_escape ? take() : c;
    }
  }

  /// In `"out\"` the quote closes, since no other could.
  bool is_inner_quote() const { return rest_[0] == '"' && rest_.find('"', 1) != rest_.npos; }

  void end_word() {
    if (!word_.empty()) words_.push_back(std::exchange(word_, {}));
  }

  std::string_view rest_;
  std::string word_;
  std::vector<std::string> words_;
  bool in_list_ = false;
};

}  // namespace

std::vector<std::string> split_command_line(std::string_view line) {
  return Splitter(line).split();
}

}  // namespace proflens::paths
