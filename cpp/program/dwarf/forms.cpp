#include "program/dwarf/forms.hpp"

namespace proflens::program::dwarf {
namespace {

/// How the number of a value, or the length of a block, is stored. Up to 8 it is a size in bytes.
enum Storage : uint8_t {
  Unsigned = 9,
  Signed,
  Address,
  Offset,
  Reference,
  Sixteen,
  Terminated,
  Unknown
};

struct Form {
  uint8_t storage = Unknown;
  Value::Meaning meaning = Value::Number;
};

using enum Value::Meaning;
constexpr uint64_t kIndirect = 0x16;

/// By their numbers, and with the names that follow DW_FORM_.
// clang-format off
constexpr Form kForms[] = {
    {}, {Address}, {}, {2, Block}, {4, Block},                    // addr, block2, block4
    {2}, {4}, {8}, {Terminated, Text},                            // data2, data4, data8, string
    {Unsigned, Block}, {1, Block}, {1}, {1},                      // block, block1, data1, flag
    {Signed}, {Offset, StringOffset}, {Unsigned}, {Reference},    // sdata, strp, udata, ref_addr
    {1}, {2}, {4}, {8}, {Unsigned}, {},                           // ref1 to ref_udata, indirect
    {Offset}, {Unsigned, Block}, {0},                             // sec_offset, exprloc, flag_present
    {Unsigned, StringIndex}, {Unsigned}, {4},                     // strx, addrx, ref_sup4
    {Offset, ForeignString}, {Sixteen, Block},                    // strp_sup, data16
    {Offset, LineStringOffset}, {8}, {0},                         // line_strp, ref_sig8, implicit_const
    {Unsigned}, {Unsigned}, {8},                                  // loclistx, rnglistx, ref_sup8
    {1, StringIndex}, {2, StringIndex}, {3, StringIndex}, {4, StringIndex},  // strx1 to strx4
    {1}, {2}, {3}, {4},                                           // addrx1 to addrx4
};
// clang-format on

/// An index of an address, and then 4 bytes of offset.
constexpr uint64_t kLlvmAddressWithOffset = 0x2001;

Form form_of(uint64_t form) {
  if (form < std::size(kForms)) return kForms[form];
  switch (form) {
    case 0x1f01:  // GNU_addr_index
    case kLlvmAddressWithOffset: return {Unsigned};
    case 0x1f02: return {Unsigned, StringIndex};  // GNU_str_index
    case 0x1f20: return {Offset};                 // GNU_ref_alt
    case 0x1f21: return {Offset, ForeignString};  // GNU_strp_alt
    default: return {};
  }
}

std::optional<uint64_t> length_of_text(Cursor cursor) {
  const size_t length = as_text(cursor.take(cursor.remaining())).find('\0');
  return length == std::string_view::npos ? std::nullopt : std::optional<uint64_t>(length);
}

std::optional<uint64_t> read_number(Cursor& cursor, uint8_t storage, Encoding encoding) {
  switch (storage) {
    case Unsigned: return cursor.read_uleb128();
    case Signed: return read_sleb128(cursor);
    case Address: return read_fixed(cursor, encoding.address_size);
    case Offset: return read_fixed(cursor, encoding.offset_size);
    case Reference:
      return read_fixed(cursor,
                        encoding.version == 2 ? encoding.address_size : encoding.offset_size);
    case Sixteen: return 16;
    case Terminated: return length_of_text(cursor);
    case Unknown: return std::nullopt;
    default: return read_fixed(cursor, storage);
  }
}

}  // namespace

std::optional<uint64_t> read_fixed(Cursor& cursor, uint64_t size) {
  if (!cursor.has(size)) return std::nullopt;
  uint64_t number = 0;
  unsigned shift = 0;
  for (const uint64_t byte : cursor.take(size)) {
    number = cursor.order() == ByteOrder::Little ? number | byte << shift : number << 8 | byte;
    shift += 8;
  }
  return number;
}

std::optional<uint64_t> read_sleb128(Cursor& cursor) {
  uint64_t number = 0;
  for (unsigned shift = 0; shift < 64 && !cursor.at_end();) {
    const auto byte = cursor.read<uint8_t>();
    number |= uint64_t{byte & 0x7fU} << shift;
    shift += 7;
    if (byte < 0x80) return shift < 64 && byte >= 0x40 ? number | UINT64_MAX << shift : number;
  }
  return std::nullopt;
}

bool is_known_form(uint64_t form) { return form == kIndirect || form_of(form).storage != Unknown; }

std::optional<Value> read_value(Cursor& cursor, uint64_t form, Encoding encoding) {
  if (form == kIndirect) form = cursor.read_uleb128().value_or(0);
  const auto [storage, meaning] = form_of(form);
  const auto number = read_number(cursor, storage, encoding);
  if (!number || (form == kLlvmAddressWithOffset && !read_fixed(cursor, 4))) return std::nullopt;
  if (meaning != Block && meaning != Text) return Value{meaning, *number};
  if (!cursor.has(*number)) return std::nullopt;
  const Bytes bytes = cursor.take(*number);
  if (meaning == Text) cursor.take(1);
  return Value{meaning, 0, bytes};
}

}  // namespace proflens::program::dwarf
