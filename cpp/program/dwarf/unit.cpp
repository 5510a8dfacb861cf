#include "program/dwarf/unit.hpp"

#include <utility>

#include "program/dwarf/reasons.hpp"

namespace proflens::program::dwarf {
namespace {

enum UnitType : uint8_t { Compile = 1, Type, Partial, Skeleton, SplitCompile, SplitType };

Failure damaged_info(uint64_t offset, std::string_view detail) {
  return damaged(".debug_info", offset, detail);
}

std::optional<uint64_t> element_of(Bytes table, uint64_t index, uint8_t size, ByteOrder order) {
  if (index >= table.size() / size) return std::nullopt;
  Cursor element(table, {index * size, size}, order);
  return read_fixed(element, size);
}

Bytes from(Bytes section, uint64_t offset) {
  return slice(section, clipped({offset, UINT64_MAX}, section.size()));
}

void find_tables(Unit& unit, uint64_t type) {
  const Value* const strings = unit.root.find(Attribute::StrOffsetsBase);
  // A split unit names no base. From DWARF 5 its table has a header.
  const uint64_t header = type == SplitCompile ? 2 * uint64_t{unit.encoding.offset_size} : 0;
  unit.string_offsets =
      from(unit.sections->string_offsets, strings != nullptr ? strings->number : header);
  for (const Attribute name : {Attribute::AddrBase, Attribute::GnuAddrBase}) {
    if (const Value* const base = unit.root.find(name))
      unit.addresses = from(unit.sections->addresses, base->number);
  }
  if (const Value* const id = unit.root.find(Attribute::GnuDwoId)) unit.dwo_id = id->number;
}

/// Takes one unit off the front of `rest`.
Result<std::optional<Unit>> read_unit(Cursor& rest, const Sections& sections,
                                      Abbreviations& abbreviations) {
  const uint64_t start = rest.offset();
  auto length = read_fixed(rest, 4);
  const uint8_t offset_size = length == UINT32_MAX ? 8 : 4;
  if (offset_size == 8) length = read_fixed(rest, 8);
  if (!length || !rest.has(*length))
    return damaged_info(start, "a unit passes the end of the section");
  if (*length == 0) return std::nullopt;
  Cursor cursor = rest.split(*length);

  const auto bad_header = [&] { return damaged_info(start, "the header of a unit is not valid"); };
  if (!cursor.has(2)) return bad_header();
  Encoding encoding{.version = cursor.read<uint16_t>(), .offset_size = offset_size};
  if (encoding.version < 2 || encoding.version > 5)
    return unsupported("DWARF version " + std::to_string(encoding.version));
  const bool has_type = encoding.version == 5;
  if (!cursor.has(offset_size + (has_type ? 2 : 1))) return bad_header();
  const uint8_t type = has_type ? cursor.read<uint8_t>() : uint8_t{Compile};
  if (has_type) encoding.address_size = cursor.read<uint8_t>();
  const uint64_t table = *read_fixed(cursor, offset_size);
  if (!has_type) encoding.address_size = cursor.read<uint8_t>();
  if (type < Compile || type > SplitType || encoding.address_size < 1 || encoding.address_size > 8)
    return bad_header();
  if (type == Type || type == SplitType) return std::nullopt;

  Unit unit{&sections, TRY(abbreviations.table_at(table)), encoding, cursor};
  if (type == Skeleton || type == SplitCompile) unit.dwo_id = read_fixed(unit.entries, 8);
  TRY(unit.read_entry(unit.entries, unit.root));
  find_tables(unit, type);
  return unit;
}

}  // namespace

const Value* Entry::find(Attribute attribute) const {
  for (size_t index = 0; index < values.size(); ++index) {
    if (abbreviation->attributes[index].name == std::to_underlying(attribute))
      return &values[index];
  }
  return nullptr;
}

Result<> Unit::read_entry(Cursor& rest, Entry& entry) const {
  const auto cut = [&] {
    return damaged_info(entry.offset, "an entry passes the end of its unit");
  };
  entry.offset = rest.offset();
  entry.abbreviation = nullptr;
  entry.values.clear();
  const auto code = rest.read_uleb128();
  if (!code) return cut();
  if (*code == 0) return {};
  const auto found = abbreviations->find(*code);
  if (found == abbreviations->end())
    return damaged_info(entry.offset, "an entry has no abbreviation");
  entry.abbreviation = &found->second;
  for (const Abbreviation::Attribute& attribute : found->second.attributes) {
    const auto value = attribute.form == kImplicitConstant
                           ? Value{Value::Number, attribute.implicit_value}
                           : read_value(rest, attribute.form, encoding);
    if (!value) return cut();
    entry.values.push_back(*value);
  }
  return {};
}

Result<std::string_view> Unit::text_of(const Entry& entry, Attribute attribute,
                                       size_t longest) const {
  const Value* const value = entry.find(attribute);
  if (value == nullptr || value->meaning == Value::Number || value->meaning == Value::Block)
    return "";
  if (value->meaning == Value::Text) return as_text(value->bytes).substr(0, longest);
  if (value->meaning == Value::ForeignString)
    return unsupported("names that dwz moved to a shared file");
  const auto offset =
      value->meaning == Value::StringIndex
          ? element_of(string_offsets, value->number, encoding.offset_size, sections->order)
          : value->number;
  const Bytes table =
      value->meaning == Value::LineStringOffset ? sections->line_strings : sections->strings;
  if (!offset || *offset >= table.size())
    return damaged_info(entry.offset, "a name is not among the strings");
  const std::string_view text = as_text(from(table, *offset)).substr(0, longest);
  return text.substr(0, text.find('\0'));
}

Result<std::optional<uint64_t>> Unit::address_of(const Entry& entry) const {
  // DW_OP_addr, plus_uconst, addrx and GNU_addr_index.
  enum : uint8_t { OpAddress = 0x03, OpPlus = 0x23, OpIndex = 0xa1, OpGnuIndex = 0xfb };
  const Value* const location = entry.find(Attribute::Location);
  if (location == nullptr || location->meaning != Value::Block || location->bytes.empty())
    return std::nullopt;
  Cursor expression(location->bytes, {0, location->bytes.size()}, sections->order);
  const auto operation = expression.read<uint8_t>();
  if (operation != OpAddress && operation != OpIndex && operation != OpGnuIndex)
    return std::nullopt;
  const auto address = operation == OpAddress
                           ? read_fixed(expression, encoding.address_size)
                           : element_of(addresses, expression.read_uleb128().value_or(UINT64_MAX),
                                        encoding.address_size, sections->order);
  if (!address) return damaged_info(entry.offset, "the address of a variable is missing");
  // The compiler may have merged the variable with its neighbours.
  const bool has_offset = !expression.at_end() && expression.read<uint8_t>() == OpPlus;
  return *address + (has_offset ? expression.read_uleb128().value_or(0) : 0);
}

Result<std::vector<Unit>> read_units(const Sections& sections, Abbreviations& abbreviations) {
  std::vector<Unit> units;
  for (const Bytes info : sections.info) {
    for (Cursor rest(info, {0, info.size()}, sections.order); !rest.at_end();) {
      if (auto unit = TRY(read_unit(rest, sections, abbreviations)))
        units.push_back(*std::move(unit));
    }
  }
  return units;
}

}  // namespace proflens::program::dwarf
