#include "program/formats.hpp"

namespace proflens::program {
namespace {

constexpr Architecture kProcessors[] = {{7, "x86", "i386"},
                                        {0x1000007, "x86-64", "x86_64"},
                                        {12, "Arm", "arm"},
                                        {0x100000c, "AArch64", "arm64"},
                                        {0x200000c, "AArch64", "arm64_32"}};

/// Slices of one universal file can differ in no more than this.
struct Variant {
  std::string_view processor;
  uint8_t subtype;
  std::string_view llvm_name;
};

constexpr Variant kVariants[] = {{"x86_64", 8, "x86_64h"}, {"arm64", 2, "arm64e"},
                                 {"arm", 6, "armv6"},      {"arm", 9, "armv7"},
                                 {"arm", 11, "armv7s"},    {"arm", 12, "armv7k"}};

constexpr uint32_t kWideMagic = 0xfeedfacf;
constexpr uint32_t kObject = 1;
constexpr uint32_t kSegment = 0x1;
constexpr uint32_t kWideSegment = 0x19;
constexpr uint32_t kUuid = 0x1b;

Result<> read_segment(Extent file, Cursor command, bool is_wide, Image& image) {
  const uint64_t word_size = is_wide ? 8 : 4;
  const uint64_t section_size = is_wide ? 80 : 68;
  if (!command.has(32 + 4 * word_size)) return malformed("a segment's command is too short");
  command.take(24 + 4 * word_size);  // Name, places and protection.
  const auto count = command.read<uint32_t>();
  command.take(4);
  if (!command.has(count, section_size)) return malformed("a segment's command is too short");
  TRY(check_section_count(image.sections.size() + count));
  for (uint32_t index = 0; index < count; ++index) {
    Cursor entry = command.split(section_size);
    std::string name = name_at(entry.take(16));
    entry.take(16);  // Segment.
    const uint64_t address = read_word(entry, is_wide);
    const uint64_t size = read_word(entry, is_wide);
    const auto offset = entry.read<uint32_t>();
    const ByteRange place = TRY(file.in_file({offset, offset == 0 ? 0 : size}, "section"));
    image.sections.push_back({std::move(name), place, address, size});
  }
  return {};
}

}  // namespace

Result<Image> read_mach_o(Extent file) {
  Cursor header = TRY(file.cursor({0, 24}, "header"));
  const bool is_wide = header.read<uint32_t>() == kWideMagic;
  Image image{.format = "Mach-O", .pointer_size = is_wide ? uint8_t{8} : uint8_t{4}};
  set_architecture(image, kProcessors, header.read<uint32_t>());
  const uint8_t subtype = header.take(4)[0];
  for (const Variant& variant : kVariants) {
    if (variant.processor == image.llvm_architecture && variant.subtype == subtype)
      image.llvm_architecture = variant.llvm_name;
  }
  image.is_linked = header.read<uint32_t>() != kObject;
  const auto count = header.read<uint32_t>();
  Cursor commands =
      TRY(file.cursor({is_wide ? 32U : 28U, header.read<uint32_t>()}, "list of load commands"));
  for (uint32_t index = 0; index < count; ++index) {
    if (!commands.has(8)) return malformed("it has fewer load commands than it declares");
    const auto type = commands.read<uint32_t>();
    const auto size = commands.read<uint32_t>();
    if (size < 8 || !commands.has(size - 8)) return malformed("a load command has a wrong size");
    Cursor command = commands.split(size - 8);
    if (type == kSegment || type == kWideSegment)
      TRY(read_segment(file, command, type == kWideSegment, image));
    if (type == kUuid && command.has(16)) image.build_id = as_text(command.take(16));
  }
  return image;
}

Result<std::vector<Extent>> universal_slices(Extent file) {
  constexpr uint32_t kWideUniversalMagic = 0xcafebabf;
  Cursor header = TRY(file.cursor({0, 8}, "header", ByteOrder::Big));
  const bool is_wide = header.read<uint32_t>() == kWideUniversalMagic;
  const auto count = header.read<uint32_t>();
  constexpr uint32_t kMostSlices = 32;
  if (count == 0 || count > kMostSlices) return malformed("it has no slices, or too many");
  const uint64_t entry_size = is_wide ? 32 : 20;
  Cursor table = TRY(file.cursor({8, count * entry_size}, "table of slices", ByteOrder::Big));
  std::vector<Extent> slices;
  while (!table.at_end()) {
    Cursor entry = table.split(entry_size);
    entry.take(8);  // The processor, which the slice has too.
    slices.push_back(
        TRY(file.part({read_word(entry, is_wide), read_word(entry, is_wide)}, "slice")));
  }
  return slices;
}

}  // namespace proflens::program
