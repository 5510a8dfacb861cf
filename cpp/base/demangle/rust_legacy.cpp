#include <algorithm>
#include <array>
#include <utility>

#include "base/demangle/cursor.hpp"
#include "base/demangle/schemes.hpp"

namespace proflens::demangling {
namespace {

bool is_hash(std::string_view part) {
  return part.size() == 17 && part[0] == 'h' && std::ranges::all_of(part.substr(1), is_hex_digit);
}

// `name` is what stands between two dollar signs.
std::optional<char32_t> unescape(std::string_view name) {
  constexpr auto kNamed = std::to_array<std::pair<std::string_view, char32_t>>({{"LT", '<'},
                                                                                {"GT", '>'},
                                                                                {"C", ','},
                                                                                {"RF", '&'},
                                                                                {"BP", '*'},
                                                                                {"LP", '('},
                                                                                {"RP", ')'},
                                                                                {"SP", '@'}});
  for (const auto& [known, code] : kNamed) {
    if (name == known) return code;
  }
  if (!name.starts_with('u')) return std::nullopt;
  const std::optional<uint64_t> code = parse_hex(name.substr(1));
  if (!code || !is_printable(*code)) return std::nullopt;
  return static_cast<char32_t>(*code);
}

// An escape that we do not know stays as it is: the rest of the name is still worth reading.
void append_part(std::string& text, std::string_view part) {
  if (part.starts_with("_$")) part.remove_prefix(1);  // Added so that it starts like an identifier.
  while (!part.empty()) {
    const size_t close = part[0] == '$' ? part.find('$', 1) : std::string_view::npos;
    size_t used = 1;
    if (close != std::string_view::npos) {
      used = close + 1;
      if (const auto code = unescape(part.substr(1, close - 1))) {
        append_utf8(text, *code);
      } else {
        text += part.substr(0, used);
      }
    } else if (part.starts_with("..")) {
      used = 2;
      text += "::";
    } else {
      text += part[0];
    }
    part.remove_prefix(used);
  }
}

}  // namespace

std::optional<Demangled> demangle_rust_legacy(std::string_view symbol) {
  Cursor in(symbol);
  if (!in.eat("_ZN")) return std::nullopt;

  // Only the hash at the end tells Rust from C++, so find it before decoding anything.
  const size_t first = in.position();
  size_t last = first;
  std::string_view part;
  while (in.more_items()) {
    last = in.position();
    part = in.take(in.take_length());
    if (part.empty()) in.fail();
  }
  if (in.failed() || last == first || !is_hash(part)) return std::nullopt;
  Demangled result{.text = {}, .suffix = in.rest()};
  if (!result.suffix.empty() && !in.eat_any(".$")) return std::nullopt;

  result.text.reserve(last);
  for (in.seek(first); in.position() < last;) {
    if (in.position() > first) result.text += "::";
    append_part(result.text, in.take(in.take_length()));
  }
  return result;
}

}  // namespace proflens::demangling
