#pragma once

#include "program/dwarf/abbreviations.hpp"
#include "program/dwarf/forms.hpp"
#include "program/dwarf/sections.hpp"

namespace proflens::program::dwarf {

/// With the numbers of DW_AT_.
enum class Attribute : uint16_t {
  Location = 0x02,
  Name = 0x03,
  CompDir = 0x1b,
  ConstValue = 0x1c,
  StrOffsetsBase = 0x72,
  AddrBase = 0x73,
  DwoName = 0x76,
  GnuDwoName = 0x2130,
  GnuDwoId = 0x2131,
  GnuAddrBase = 0x2133,
};

struct Entry {
  uint64_t offset = 0;
  /// Null for the mark that ends a list of children.
  const Abbreviation* abbreviation = nullptr;
  /// One for each attribute of the abbreviation.
  std::vector<Value> values;

  const Value* find(Attribute attribute) const;
};

/// The entries of one translation unit. It refers to the sections and their abbreviations.
struct Unit {
  const Sections* sections;
  const AbbreviationTable* abbreviations;
  Encoding encoding;
  /// Over the entries after the root.
  Cursor entries;
  Entry root;
  /// With split DWARF, the same in the program's skeleton and in the unit of the .dwo file.
  std::optional<uint64_t> dwo_id;
  /// The tables that indexes count in. A split unit must be given the addresses of its skeleton.
  Bytes string_offsets;
  Bytes addresses;

  /// Takes the next of these entries. `entry` is reused, to keep its memory.
  Result<> read_entry(Cursor& rest, Entry& entry) const;
  /// The text of an attribute, cut to `longest`. Empty if the entry has none.
  Result<std::string_view> text_of(const Entry& entry, Attribute attribute, size_t longest) const;
  /// Where a variable lies, if that is one fixed address.
  Result<std::optional<uint64_t>> address_of(const Entry& entry) const;
};

/// Those that describe code, and not one type alone.
Result<std::vector<Unit>> read_units(const Sections& sections, Abbreviations& abbreviations);

}  // namespace proflens::program::dwarf
