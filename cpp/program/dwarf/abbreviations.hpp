#pragma once

#include <ankerl/unordered_dense.h>

#include <map>
#include <vector>

#include "base/bytes/cursor.hpp"
#include "base/diagnostics/result.hpp"

namespace proflens::program::dwarf {

/// What the entries with one code have in common.
struct Abbreviation {
  struct Attribute {
    uint64_t name;
    uint64_t form;
    uint64_t implicit_value;
  };

  uint64_t tag = 0;
  bool has_children = false;
  std::vector<Attribute> attributes;
};

using AbbreviationTable = ankerl::unordered_dense::map<uint64_t, Abbreviation>;

/// The tables of one section, each read once however many units share it.
class Abbreviations {
 public:
  explicit Abbreviations(Bytes section) : section_(section) {}

  /// It lasts as long as this.
  Result<const AbbreviationTable*> table_at(uint64_t offset);

 private:
  Bytes section_;
  std::map<uint64_t, AbbreviationTable> tables_;
  uint64_t bytes_read_ = 0;
};

}  // namespace proflens::program::dwarf
