#include <array>

#include "base/demangle/rust_v0_printer.hpp"

namespace proflens::demangling {
namespace {

// By letter, from a to z.
constexpr std::array<std::string_view, 26> kBasicTypes = {
    "i8",   "bool", "char", "f64", "str", "f32", "",    "u8", "isize", "usize", "",    "i32", "u32",
    "i128", "u128", "_",    "",    "",    "i16", "u16", "()", "...",   "",      "i64", "u64", "!"};

}  // namespace

void RustV0Printer::type() {
  if (std::string_view("CMXYNI").contains(in_.peek())) {
    path(PathUse::Type);
    return;
  }
  const Level level(*this);
  switch (const char tag = in_.next()) {
    case 'A':
    case 'S':
      print("[");
      type();
      if (tag == 'A') {
        print("; ");
        constant();
      }
      return print("]");
    case 'T': return tuple([&] { type(); });
    case 'R': return reference("");
    case 'Q': return reference("mut ");
    case 'P':
    case 'O': print(tag == 'P' ? "*const " : "*mut "); return type();
    case 'F': return function_pointer();
    case 'D': return dyn_type();
    case 'W':
      type();
      print(" is ");
      return pattern();
    case 'B': return backref([&] { type(); });
    default:
      if (!is_lower(tag) || kBasicTypes[tag - 'a'].empty()) return in_.fail();
      print(kBasicTypes[tag - 'a']);
  }
}

void RustV0Printer::reference(std::string_view mutability) {
  print("&");
  if (const uint64_t lifetime = in_.eat('L') ? base62() : 0; lifetime != 0) {
    print_lifetime(lifetime);
    print(" ");
  }
  print(mutability);
  type();
}

void RustV0Printer::function_pointer() {
  const uint64_t outer_lifetimes = bound_lifetimes_;
  binder();
  if (in_.eat('U')) print("unsafe ");
  if (in_.eat('K')) {
    const Identifier abi = in_.eat('C') ? Identifier{.bytes = "C"} : identifier();
    if (abi.punycode) in_.fail();
    print("extern \"");
    for (const char c : abi.bytes) print(c == '_' ? "-" : std::string_view(&c, 1));
    print("\" ");
  }
  print("fn(");
  list(", ", [&] { type(); });
  print(")");
  if (!in_.eat('u')) {
    print(" -> ");
    type();
  }
  bound_lifetimes_ = outer_lifetimes;
}

void RustV0Printer::dyn_type() {
  const uint64_t outer_lifetimes = bound_lifetimes_;
  print("dyn ");
  binder();
  list(" + ", [&] { dyn_trait(); });
  bound_lifetimes_ = outer_lifetimes;
  in_.expect('L');
  if (const uint64_t lifetime = base62(); lifetime != 0) {
    print(" + ");
    print_lifetime(lifetime);
  }
}

void RustV0Printer::dyn_trait() {
  bool open = path(PathUse::DynTrait);
  for (; in_.eat('p'); open = true) {
    print(open ? ", " : "<");
    print_identifier(identifier());
    print(" = ");
    in_.eat('K') ? constant() : type();
  }
  if (open) print(">");
}

void RustV0Printer::pattern() {
  const Level level(*this);
  switch (in_.next()) {
    case 'R':
      constant();
      print("..=");
      return constant();
    case 'O': list(" | ", [&] { pattern(); }); return;
    case 'u': return print("!null");
    default: in_.fail();
  }
}

void RustV0Printer::binder() {
  const uint64_t count = tagged_number('G');
  for (uint64_t bound = 0; bound < count && !in_.failed(); ++bound) {
    spend(1);
    ++bound_lifetimes_;
    print(bound == 0 ? "for<" : ", ");
    print_lifetime(1);
  }
  if (count > 0) print("> ");
}

// Indices count from the innermost binder, and names from the outermost. 0 is an erased lifetime.
void RustV0Printer::print_lifetime(uint64_t index) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";
  if (index == 0) return print("'_");
  if (index > bound_lifetimes_) return in_.fail();
  const uint64_t level = bound_lifetimes_ - index;
  print("'");
  if (level < kLetters.size()) return print(kLetters.substr(static_cast<size_t>(level), 1));
  print("_");
  print_number(level);
}

}  // namespace proflens::demangling
