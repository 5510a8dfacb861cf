#include <bit>

#include "base/demangle/rust_v0_printer.hpp"

namespace proflens::demangling {

// Strings, references, arrays, tuples and structures are what rustc writes for the unstable feature
// adt_const_params. The book does not list them yet.
void RustV0Printer::constant() {
  const Level level(*this);
  if (in_.eat_any("hjmoty")) return integer();
  if (in_.eat_any("ailnsx")) {
    if (in_.eat('n')) print("-");
    return integer();
  }
  if (in_.eat("Re")) return string_literal();
  switch (const char tag = in_.next()) {
    case 'p': return print("_");
    case 'b': {
      const std::string_view value = const_data();
      if (value != "0" && value != "1") in_.fail();
      return print(value == "1" ? "true" : "false");
    }
    case 'c':
      print("'");
      print_escaped(parse_hex(const_data()).value_or(UINT64_MAX), '\'');
      return print("'");
    case 'e': print("*"); return string_literal();
    case 'R':
    case 'Q': print(tag == 'R' ? "&" : "&mut "); return constant();
    case 'A':
      print("[");
      list(", ", [&] { constant(); });
      return print("]");
    case 'T': return tuple([&] { constant(); });
    case 'V': path(PathUse::Value); return fields();
    case 'B': return backref([&] { constant(); });
    default: in_.fail();
  }
}

std::string_view RustV0Printer::const_data() {
  const std::string_view digits = in_.take_while(is_hex_digit);
  spend(digits.size());
  in_.expect('_');
  return digits;
}

void RustV0Printer::integer() {
  const std::string_view digits = const_data();
  if (digits.empty()) return in_.fail();
  if (const std::optional<uint64_t> value = parse_hex(digits)) return print_number(*value);
  print("0x");
  print(digits);
}

// Two hexadecimal digits for each byte of UTF-8.
void RustV0Printer::string_literal() {
  Cursor bytes(const_data());
  const auto next_byte = [&] { return parse_hex(bytes.take(2)).value_or(0); };
  print("\"");
  while (!bytes.rest().empty()) {
    uint64_t code = next_byte();
    const int leading_ones = std::countl_one(static_cast<uint8_t>(code));
    if (leading_ones == 1 || leading_ones > 4) bytes.fail();
    code &= 0x7FU >> leading_ones;
    for (int read = 1; read < leading_ones; ++read) {
      const uint64_t byte = next_byte();
      if (byte >> 6 != 2) bytes.fail();
      code = code << 6 | (byte & 0x3F);
    }
    print_escaped(code, '"');
  }
  if (bytes.failed()) in_.fail();
  print("\"");
}

void RustV0Printer::fields() {
  if (in_.eat('U')) return;
  if (in_.eat('T')) {
    print("(");
    list(", ", [&] { constant(); });
    return print(")");
  }
  in_.expect('S');
  print(" { ");
  list(", ", [&] {
    tagged_number('s');
    print_identifier(identifier());
    print(": ");
    constant();
  });
  print(" }");
}

void RustV0Printer::print_escaped(uint64_t code, char quote) {
  if (!is_unicode_scalar(code)) return in_.fail();
  if (code == '\t') return print("\\t");
  if (code == '\n') return print("\\n");
  if (code == '\r') return print("\\r");
  if (code < ' ' || code > '~') {
    print("\\u{");
    print_number(code, 16);
    return print("}");
  }
  const char c = static_cast<char>(code);
  if (c == quote || c == '\\') print("\\");
  print({&c, 1});
}

}  // namespace proflens::demangling
