#include "base/demangle/cxx_expansion_walker.hpp"
#include "base/demangle/cxx_operators.hpp"

namespace proflens::demangling {

void CxxExpansionWalker::encoding() {
  if (in_.peek() == 'T' || in_.peek() == 'G') return special_name();
  name(true);
  if (in_.eat("Ua9enable_if")) template_arguments();
  while (!in_.rest().empty() && in_.peek() != 'E') {
    if (in_.eat('Q')) return expression();
    type();
  }
}

void CxxExpansionWalker::special_name() {
  if (in_.eat("GV") || in_.eat("TH") || in_.eat("TW")) return name(true);
  if (in_.eat("GTt")) return encoding();
  in_.expect('T');
  if (in_.eat_any("VTIS")) return type();
  // A thunk, with one offset or two.
  for (int offsets = in_.eat('c') ? 2 : 1; offsets > 0; --offsets) {
    if (in_.eat('v')) {
      numbered();
    } else {
      in_.expect('h');
    }
    numbered();
  }
  encoding();
}

void CxxExpansionWalker::name(bool of_function) {
  const Extent start = here();
  if (in_.eat('N')) return nested_name(of_function);
  if (in_.eat('Z')) return local_name(of_function);
  if (in_.eat("St") || in_.peek() != 'S') {
    unqualified_name();
    if (in_.peek() == 'I') add_candidate(start);
  } else {
    substitution();
  }
  template_arguments(of_function);
}

void CxxExpansionWalker::nested_name(bool of_function) {
  const Extent start = here();
  while (in_.eat_any("rVKROH")) continue;
  while (in_.more_items()) {
    if (in_.eat('M')) continue;
    if (in_.peek() == 'S') {
      substitution();
      continue;
    }
    if (in_.peek() == 'I') {
      template_arguments(of_function);
    } else if (in_.peek() == 'T') {
      template_parameter();
    } else if (in_.eat("Dt") || in_.eat("DT")) {
      expression();
      in_.expect('E');
    } else {
      unqualified_name();
    }
    if (in_.peek() != 'E') add_candidate(start);
  }
}

void CxxExpansionWalker::local_name(bool of_function) {
  encoding();
  in_.expect('E');
  if (in_.eat('d')) numbered();
  if (!in_.eat('s')) name(of_function);
  if (in_.eat("__")) return numbered();
  if (in_.peek() == '_' && is_digit(in_.peek(1))) {
    in_.take(2);
    // libstdc++ would read on, where libc++abi sees the length of a name.
    if (is_digit(in_.peek())) in_.fail();
  }
}

void CxxExpansionWalker::unqualified_name() {
  in_.eat('L');
  if (is_digit(in_.peek()) || in_.eat("li")) {
    source_name();
  } else if (in_.eat("Ut")) {
    numbered();
  } else if (in_.eat("Ul")) {
    while (in_.peek() == 'T' && is_lower(in_.peek(1))) parameter_declaration();
    while (in_.more_items()) type();
    numbered();
  } else if (in_.eat("cv")) {
    conversion();
  } else if (in_.eat("CI")) {
    in_.next();
    type();
  } else if (in_.eat_any("CD")) {
    if (!is_digit(in_.next())) in_.fail();
  } else if (is_lower(in_.peek()) && !is_digit(in_.peek(1))) {
    in_.take(2);  // An operator.
  } else {
    in_.fail();
  }
  while (in_.eat('B')) source_name();
}

// The type in `operator T` can refer to template arguments that are yet to come, and so escape the
// sum. Each such parameter at most doubles the size, and libstdc++'s backtracking over them too.
void CxxExpansionWalker::conversion() {
  constexpr uint64_t kMaxForwardParameters = 4;
  const Extent start = here();
  type();
  forward_parameters_ += since(start).parameters;
  if (forward_parameters_ > kMaxForwardParameters) in_.fail();
}

void CxxExpansionWalker::source_name() {
  const size_t length = in_.take_length();
  if (length == 0) in_.fail();
  in_.take(length);
}

void CxxExpansionWalker::parameter_declaration() {
  in_.expect('T');
  switch (in_.next()) {
    case 'y': return;
    case 'n': return type();
    case 'k': return name(false);
    case 'p': return parameter_declaration();
    case 't':
      while (in_.more_items()) parameter_declaration();
      return;
    default: return in_.fail();
  }
}

void CxxExpansionWalker::type() {
  if (in_.failed() || in_.eat_any("abcdefghijlmnostvwxyz")) return;
  const Extent start = here();
  if (in_.eat_any("rVK")) {
    while (in_.eat_any("rVK")) continue;
    // A member function's qualifiers and its type make one candidate.
    const bool function = in_.peek() == 'F' || (in_.peek() == 'D' && in_.peek(1) == 'o');
    function ? function_type() : type();
  } else if (in_.eat_any("PROCG")) {
    type();
  } else if (in_.eat('M')) {
    operands("tt");
  } else if (in_.eat('A')) {
    dimension();
    type();
  } else if (in_.eat('u')) {
    simple_id();
  } else if (in_.eat('U')) {
    simple_id();
    type();
  } else if (in_.peek() == 'F' || in_.rest().starts_with("Do") || in_.rest().starts_with("DO")) {
    function_type();
  } else if (in_.eat('D')) {
    if (in_.eat_any("acdefhinsu")) return;
    d_type();
  } else if (in_.peek() == 'T') {
    template_parameter();
    if (in_.peek() == 'I') add_candidate(start);
    template_arguments();
  } else if (in_.peek() == 'S' && in_.peek(1) != 't') {
    substitution();
    if (in_.peek() != 'I') return;
    template_arguments();
  } else if (is_lower(in_.peek())) {
    in_.fail();
  } else {
    name(false);
  }
  add_candidate(start);
}

void CxxExpansionWalker::d_type() {
  const Extent start = here();
  if (in_.eat('p')) {
    type();
    expand_pack(start);
  } else if (in_.eat_any("tT")) {
    expression();
    in_.expect('E');
  } else {
    in_.expect('v');
    dimension();
    type();
  }
}

void CxxExpansionWalker::dimension() {
  if (in_.take_while(is_digit).empty() && in_.peek() != '_') expression();
  in_.expect('_');
}

void CxxExpansionWalker::function_type() {
  if (!in_.eat("Do") && in_.eat("DO")) {
    expression();
    in_.expect('E');
  }
  in_.expect('F');
  in_.eat('Y');
  while (in_.more_items() && !in_.eat("RE") && !in_.eat("OE")) type();
}

void CxxExpansionWalker::literal() {
  in_.expect('L');
  if (in_.eat("_Z") || in_.eat('Z')) {
    encoding();
  } else {
    type();
    in_.eat('n');
    in_.take_while(is_hex_digit);
  }
  in_.expect('E');
}

void CxxExpansionWalker::expression() {
  if (in_.failed()) return;
  const Extent start = here();
  in_.eat("gs");
  if (in_.peek() == 'L') return literal();
  if (in_.peek() == 'T') return template_parameter();
  if (is_digit(in_.peek()) || in_.rest().starts_with("on")) return simple_id();
  if (in_.eat("sr")) return unresolved_name();
  if (in_.eat("fpT")) return;
  if (in_.peek() == 'f' && (in_.peek(1) == 'p' || is_digit(in_.peek(2)))) {
    while (in_.eat_any("fLprVK0123456789")) continue;  // A function parameter.
    return in_.expect('_');
  }
  const std::string_view code = in_.take(2);
  if (code == "cv") {
    type();
    operands(in_.eat('_') ? "l" : "e");
  } else if (code == "pp" || code == "mm") {
    in_.eat('_');
    expression();
  } else if (code == "nw" || code == "na") {
    while (!in_.failed() && !in_.eat('_')) expression();
    type();
    if (!in_.eat('E')) operands(in_.eat("pi") ? "l" : "e");
  } else if (const auto kinds = cxx_operands(code)) {
    operands(*kinds);
    if (code == "sp" || code == "sZ" || code.starts_with('f')) expand_pack(start);
  } else {
    in_.fail();
  }
}

void CxxExpansionWalker::operands(std::string_view kinds) {
  for (const char kind : kinds) {
    if (kind == 'e') expression();
    if (kind == 't') type();
    if (kind == 'n') source_name();
    if (kind == 'o') in_.take(2);
    while (kind == 'l' && in_.more_items()) expression();
    while (kind == 'a' && in_.more_items()) template_argument();
  }
}

// What follows `sr`. Compilers differ on which of its qualifiers are candidates.
void CxxExpansionWalker::unresolved_name() {
  const Extent start = here();
  if (in_.eat('N')) {
    is_digit(in_.peek()) ? simple_id() : type();
    template_arguments();
    while (in_.more_items()) simple_id();
  } else if (is_digit(in_.peek())) {
    while (in_.more_items()) simple_id();
  } else {
    type();
  }
  note_possible_candidate(start);
  simple_id();
}

void CxxExpansionWalker::simple_id() {
  if (in_.eat("on")) {
    unqualified_name();
  } else {
    source_name();
  }
  template_arguments();
}

// An optional number and the underscore that ends it.
void CxxExpansionWalker::numbered() {
  in_.eat('n');
  in_.take_while(is_digit);
  in_.expect('_');
}

}  // namespace proflens::demangling
