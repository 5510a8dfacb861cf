#include "paths/words.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace proflens::paths {
namespace {

bool is_space(char c) { return std::string_view(" \t\r\n").contains(c); }
bool is_quote(char c) { return c == '"' || c == '\''; }

class Splitter {
 public:
  explicit Splitter(std::string_view line) : rest_(line) {}

  std::vector<Words> split() && {
    while (!rest_.empty()) {
      const char c = take();
      if (is_quote(c)) {
        take_quoted(c);
      } else if (c == '[' && opens_list()) {
        in_list_ = true;
        end_word();
      } else if (c == '#' && word_.empty()) {
        rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
      } else if (c == '$' && !rest_.empty()) {
        take_variable();
      } else if (!in_list_ && std::string_view(";&|)\n\r").contains(c)) {
        end_command();
      } else if (std::string_view("(<>").contains(c)) {
        end_word();
      } else if (is_space(c) || (in_list_ && (c == ',' || c == ']'))) {
        in_list_ = in_list_ && c != ']';
        end_word();
      } else if (c == '\\' && escapes_next()) {
        if (rest_.starts_with("\r\n")) take();
        if (const char next = take(); next != '\r' && next != '\n') word_ += next;
      } else {
        word_ += c;
      }
    }
    end_command();
    return std::move(commands_);
  }

 private:
  char take() {
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  /// Make's `$(NAME)` and `$<` have characters that would end the word.
  void take_variable() {
    const size_t close = rest_.front() == '(' ? rest_.find_first_of(")\n") : rest_.npos;
    const bool is_closed = close != rest_.npos && rest_[close] == ')';
    const size_t length = is_closed ? close + 1 : rest_.front() == '<' ? 1 : 0;
    word_ += '$';
    word_ += rest_.substr(0, length);
    rest_.remove_prefix(length);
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

  void end_command() {
    end_word();
    if (words_.empty()) return;
    // No program begins with a dash: these are more flags, as in a list with one to a line.
    if (commands_.empty() || !words_.front().starts_with('-')) commands_.emplace_back();
    std::ranges::move(words_, std::back_inserter(commands_.back()));
    words_.clear();
  }

  std::string_view rest_;
  std::string word_;
  Words words_;
  std::vector<Words> commands_;
  bool in_list_ = false;
};

}  // namespace

std::vector<Words> split_commands(std::string_view text) { return Splitter(text).split(); }

}  // namespace proflens::paths
