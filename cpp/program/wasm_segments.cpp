#include "program/wasm_segments.hpp"

namespace proflens::program {
namespace {

constexpr uint64_t kLongestNumber = 10;

/// Over at most this many of the first bytes of `rest`.
Result<Cursor> peek(Extent file, ByteRange rest, uint64_t length) {
  return file.cursor({rest.offset, std::min(rest.length, length)}, "section");
}

void advance(ByteRange& rest, uint64_t length) {
  rest = {rest.offset + length, rest.length - length};
}

/// The constant in the expression that places a segment.
Result<uint64_t> read_address(Cursor& head, Image& image) {
  enum : uint8_t { End = 0x0b, GlobalGet = 0x23, Const32 = 0x41, Const64 = 0x42 };
  uint64_t address = 0;
  while (!head.at_end()) {
    const auto operation = head.read<uint8_t>();
    if (operation == End) return address;
    if (operation == GlobalGet) head.read_uleb128();
    if (operation == Const32 || operation == Const64) address = head.read_uleb128().value_or(0);
    if (operation == Const64) {
      image.pointer_size = 8;
      image.llvm_architecture = "wasm64";
    }
  }
  return malformed("the place of a data segment has no end");
}

Result<Section> take_segment(Extent file, ByteRange& rest, Image& image) {
  enum : uint8_t { Active, Passive, ActiveInOtherMemory };
  Cursor head = TRY(peek(file, rest, 6 * kLongestNumber));
  const auto mode = head.read_uleb128();
  if (!mode || *mode > ActiveInOtherMemory)
    return malformed("it has a data segment of no known kind");
  if (*mode == ActiveInOtherMemory) head.read_uleb128();
  const uint64_t address = *mode == Passive ? 0 : TRY(read_address(head, image));
  advance(rest, head.offset());
  const ByteRange content = TRY(take_sized(file, rest));
  return Section{"", content, address, content.length};
}

/// Whether blocks of names, each with its two sizes, fill the segment exactly.
Result<bool> holds_names(Extent file, ByteRange rest) {
  constexpr uint8_t kZlibStart = 0x78;
  while (rest.length > 0) {
    Cursor head = TRY(peek(file, rest, 2 * kLongestNumber + 1));
    const uint64_t plain = head.read_uleb128().value_or(0);
    const auto packed = head.read_uleb128();
    if (plain == 0 || !packed || head.at_end()) return false;
    advance(rest, head.offset());
    const auto first = head.read<uint8_t>();
    const uint64_t stored = *packed == 0 ? plain : *packed;
    if (stored > rest.length || (*packed == 0 ? first < ' ' : first != kZlibStart)) return false;
    advance(rest, stored);
  }
  return true;
}

}  // namespace

Result<ByteRange> take_sized(Extent file, ByteRange& rest) {
  constexpr uint64_t kLongestLength = 5;
  Cursor cursor = TRY(peek(file, rest, kLongestLength));
  const auto length = cursor.read_uleb128();
  if (!length) return malformed("a length has no end");
  const ByteRange content{rest.offset + cursor.offset(), *length};
  TRY(file.in_file(content, "section"));
  if (content.end() > rest.end()) return malformed("a part of a section passes its end");
  advance(rest, content.end() - rest.offset);
  return content;
}

Result<> add_segments(Extent file, ByteRange data, const SegmentNames& names, Image& image) {
  Cursor head = TRY(peek(file, data, kLongestNumber));
  const uint64_t count = head.read_uleb128().value_or(0);
  TRY(check_section_count(count));
  advance(data, head.offset());
  for (uint64_t index = 0; index < count; ++index) {
    Section segment = TRY(take_segment(file, data, image));
    if (const auto name = names.find(index); name != names.end()) {
      segment.name = name->second;
    } else if (names.empty() && segment.range.length > 0 && TRY(holds_names(file, segment.range))) {
      segment.name = "__llvm_prf_names";
    }
    if (!segment.name.empty()) image.sections.push_back(std::move(segment));
  }
  return {};
}

}  // namespace proflens::program
