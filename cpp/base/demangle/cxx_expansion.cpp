#include "base/demangle/cxx_expansion.hpp"

#include <algorithm>

#include "base/demangle/cxx_expansion_walker.hpp"
#include "base/demangle/limits.hpp"

namespace proflens::demangling {
namespace {

constexpr bool is_base36_digit(char c) { return is_digit(c) || is_upper(c); }

// Most symbols need no walk: they have no template parameter (T_, T0_) and so few substitutions
// (S_, S0_) that each could double the size.
bool has_few_references(std::string_view symbol) {
  uint64_t size = symbol.size();
  bool after_s = false;
  bool after_t = false;
  for (const char c : symbol) {
    if (c == '_' && after_s) size *= 2;
    if ((c == '_' && after_t) || size > kMaxCxxExpandedSize) return false;
    after_s = c == 'S' || (after_s && is_base36_digit(c));
    after_t = c == 'T' || (after_t && is_base36_digit(c));
  }
  return true;
}

}  // namespace

bool cxx_expansion_is_bounded(std::string_view symbol) {
  if (has_few_references(symbol)) return true;
  CxxExpansionWalker walker(symbol.substr(2), 1);
  if (!walker.walk()) return false;
  return !walker.missed_a_pack() ||
         CxxExpansionWalker(symbol.substr(2), walker.longest_pack()).walk();
}

bool CxxExpansionWalker::walk() {
  encoding();
  return !in_.failed() && in_.rest().empty();
}

CxxExpansionWalker::Extent CxxExpansionWalker::since(Extent start) const {
  return {here().size - start.size, here().parameters - start.parameters};
}

void CxxExpansionWalker::add(Extent extent) {
  if (in_.failed()) return;
  added_.size += extent.size;
  added_.parameters += extent.parameters;
  if (expanded_size(here()) > kMaxCxxExpandedSize) in_.fail();
}

// Demanglers disagree on what is a candidate in the grammar's corners. So only the sure ones count
// here, each as the largest so far: whichever a number means to the library, it is no larger.
void CxxExpansionWalker::add_candidate(Extent start) {
  note_possible_candidate(start);
  candidates_.push_back(largest_candidate_);
}

void CxxExpansionWalker::note_possible_candidate(Extent start) {
  const Extent extent = since(start);
  largest_candidate_.size = std::max(largest_candidate_.size, extent.size);
  largest_candidate_.parameters = std::max(largest_candidate_.parameters, extent.parameters);
}

void CxxExpansionWalker::expand_pack(Extent start) {
  const Extent pattern = since(start);
  add({pattern.size * (longest_pack_ - 1), pattern.parameters * (longest_pack_ - 1)});
  shortest_expansion_ = std::min(shortest_expansion_, longest_pack_);
}

void CxxExpansionWalker::substitution() {
  in_.expect('S');
  if (in_.eat_any("abdiost")) return;  // The fixed abbreviations of std.
  const std::string_view digits = in_.take_while(is_base36_digit);
  in_.expect('_');
  if (digits.size() > 2) return in_.fail();  // More candidates than the symbol has bytes.
  size_t index = 0;
  for (const char c : digits) index = index * 36 + (is_digit(c) ? c - '0' : c - 'A' + 10);
  if (!digits.empty()) ++index;
  add(index < candidates_.size() ? candidates_[index] : largest_candidate_);
}

void CxxExpansionWalker::template_parameter() {
  in_.expect('T');
  if (in_.eat('L')) numbered();
  numbered();
  add({.size = 0, .parameters = 1});
}

// A template parameter stands for an argument of a function's name, never for one of a type.
void CxxExpansionWalker::template_arguments(bool of_function) {
  if (!in_.eat('I')) return;
  uint64_t widest = 0;
  while (in_.more_items()) {
    const Extent start = here();
    if (in_.eat('Q')) {
      expression();
    } else {
      template_argument();
    }
    widest = std::max(widest, expanded_size(since(start)));
  }
  if (widest > kMaxCxxExpandedSize) in_.fail();
  if (of_function) widest_argument_ = std::max(widest_argument_, widest);
}

void CxxExpansionWalker::template_argument() {
  if (in_.eat('X')) {
    expression();
    in_.expect('E');
  } else if (in_.eat_any("JI")) {
    uint64_t length = 0;
    for (; in_.more_items(); ++length) template_argument();
    longest_pack_ = std::max(longest_pack_, length);
  } else if (in_.peek() == 'L') {
    literal();
  } else if (in_.peek() == 'T' && is_lower(in_.peek(1))) {
    parameter_declaration();
    template_argument();
  } else {
    type();
  }
}

}  // namespace proflens::demangling
