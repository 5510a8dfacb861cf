#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/demangle/cursor.hpp"

namespace proflens::demangling {

// Walks the Itanium C++ ABI's grammar (5.1) and builds nothing: it only adds up what each reference
// stands for. It fails on what it does not know and as soon as the sum passes the limit.
class CxxExpansionWalker {
 public:
  // `encoding` is the symbol after `_Z`. Packs count as at least `longest_pack` elements long.
  CxxExpansionWalker(std::string_view encoding, uint64_t longest_pack)
      : in_(encoding), longest_pack_(longest_pack) {}

  bool walk();

  // Whether a pack turned up that is longer than an earlier expansion took it to be.
  bool missed_a_pack() const { return shortest_expansion_ < longest_pack_; }
  uint64_t longest_pack() const { return longest_pack_; }

 private:
  // A stretch of the symbol. Its template parameters are counted apart, since a substitution can
  // carry them into a function where they stand for something larger.
  struct Extent {
    uint64_t size = 0;
    uint64_t parameters = 0;
  };

  // cxx_expansion.cpp: the sums.
  Extent here() const { return {in_.position() + added_.size, added_.parameters}; }
  uint64_t expanded_size(Extent extent) const {
    return extent.size + extent.parameters * widest_argument_;
  }
  Extent since(Extent start) const;
  void add(Extent extent);
  void note_possible_candidate(Extent start);
  void add_candidate(Extent start);
  void expand_pack(Extent start);
  void substitution();
  void template_parameter();
  void template_arguments(bool of_function = false);
  void template_argument();

  // cxx_expansion_grammar.cpp: the rest of the grammar.
  void encoding();
  void special_name();
  void name(bool of_function);
  void nested_name(bool of_function);
  void local_name(bool of_function);
  void unqualified_name();
  void conversion();
  void source_name();
  void parameter_declaration();
  void type();
  void d_type();
  void dimension();
  void function_type();
  void literal();
  void expression();
  void operands(std::string_view kinds);
  void unresolved_name();
  void simple_id();
  void numbered();

  Cursor in_;
  Extent added_;
  Extent largest_candidate_;
  std::vector<Extent> candidates_;
  uint64_t widest_argument_ = 1;
  uint64_t longest_pack_;
  uint64_t shortest_expansion_ = UINT64_MAX;
  uint64_t forward_parameters_ = 0;
};

}  // namespace proflens::demangling
