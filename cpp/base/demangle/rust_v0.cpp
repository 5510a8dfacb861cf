#include <array>
#include <charconv>
#include <utility>

#include "base/demangle/punycode.hpp"
#include "base/demangle/rust_v0_printer.hpp"

namespace proflens::demangling {

std::optional<Demangled> demangle_rust_v0(std::string_view symbol) {
  if (!symbol.starts_with("_R")) return std::nullopt;
  return RustV0Printer(symbol.substr(2)).symbol();
}

std::optional<Demangled> RustV0Printer::symbol() {
  text_.reserve(2 * in_.rest().size());
  path(PathUse::Value);
  if (is_upper(in_.peek())) hidden_path();  // The instantiating crate.
  const std::string_view suffix = in_.rest();
  if (in_.failed() || (!suffix.empty() && !in_.eat_any(".$"))) return std::nullopt;
  return Demangled{.text = std::move(text_), .suffix = suffix};
}

void RustV0Printer::spend(size_t steps) {
  steps_ += steps;
  if (steps_ > kMaxRustSteps) in_.fail();
}

void RustV0Printer::print(std::string_view text) {
  if (hidden_ || in_.failed()) return;
  if (text.size() > kMaxDemangledSize - text_.size()) return in_.fail();
  text_ += text;
}

void RustV0Printer::print_number(uint64_t number, int base) {
  std::array<char, 20> digits{};
  const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), number, base);
  print({digits.data(), written.ptr});
}

void RustV0Printer::print_identifier(Identifier name) {
  if (!name.punycode) return print(name.bytes);
  spend(name.bytes.size());
  const std::optional<std::string> decoded = decode_punycode(name.bytes);
  if (!decoded) return in_.fail();
  print(*decoded);
}

// `_` is 0, and digits stand for one more than their value.
uint64_t RustV0Printer::base62() {
  if (in_.eat('_')) return 0;
  uint64_t value = 0;
  while (!in_.failed() && !in_.eat('_')) {
    const char c = in_.next();
    const uint64_t digit = is_digit(c) ? c - '0' : is_lower(c) ? c - 'a' + 10 : c - 'A' + 36;
    const bool valid = is_digit(c) || is_lower(c) || is_upper(c);
    // Two are kept in hand: one is added here and one by tagged_number.
    if (!valid || value > (UINT64_MAX - 2 - digit) / 62) in_.fail();
    value = value * 62 + digit;
    spend(1);
  }
  return in_.failed() ? 0 : value + 1;
}

// A disambiguator or a binder: 0 when it is absent.
uint64_t RustV0Printer::tagged_number(char tag) { return in_.eat(tag) ? base62() + 1 : 0; }

RustV0Printer::Identifier RustV0Printer::identifier() {
  const bool punycode = in_.eat('u');
  const size_t length = in_.take_length();
  in_.eat('_');
  return {.bytes = in_.take(length), .punycode = punycode};
}

bool RustV0Printer::path(PathUse use) {
  const Level level(*this);
  bool open = false;
  switch (const char tag = in_.next()) {
    case 'C':
      tagged_number('s');
      print_identifier(identifier());
      break;
    case 'M':
    case 'X':
      tagged_number('s');
      hidden_path();  // Where the impl stands.
      [[fallthrough]];
    case 'Y':
      print("<");
      type();
      if (tag != 'M') {
        print(" as ");
        path(PathUse::Type);
      }
      print(">");
      break;
    case 'N': nested_path(use == PathUse::Value ? use : PathUse::Type); break;
    case 'I':
      path(use == PathUse::Value ? use : PathUse::Type);
      print(use == PathUse::Value ? "::<" : "<");
      list(", ", [&] { generic_argument(); });
      open = use == PathUse::DynTrait;
      if (!open) print(">");
      break;
    case 'B': backref([&] { open = path(use); }); break;
    default: in_.fail();
  }
  return open;
}

void RustV0Printer::hidden_path() {
  const bool was_hidden = std::exchange(hidden_, true);
  path(PathUse::Type);
  hidden_ = was_hidden;
}

void RustV0Printer::nested_path(PathUse use) {
  const char space = in_.next();
  if (!is_lower(space) && !is_upper(space)) return in_.fail();
  path(use);
  const uint64_t disambiguator = tagged_number('s');
  const Identifier name = identifier();
  if (is_lower(space)) {
    if (!name.bytes.empty()) print("::");
    return print_identifier(name);
  }
  print("::{");
  print(space == 'C' ? "closure" : space == 'S' ? "shim" : std::string_view(&space, 1));
  if (!name.bytes.empty()) print(":");
  print_identifier(name);
  print("#");
  print_number(disambiguator);
  print("}");
}

void RustV0Printer::generic_argument() {
  if (in_.eat('L')) return print_lifetime(base62());
  if (in_.eat('K')) return constant();
  type();
}

}  // namespace proflens::demangling
