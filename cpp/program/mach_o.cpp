#include "program/formats.hpp"

namespace proflens::program {
namespace {

constexpr Architecture kProcessors[] = {
    {7, "x86"}, {0x1000007, "x86-64"}, {12, "Arm"}, {0x100000c, "AArch64"}};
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
    entry.take(16 + word_size);  // Segment and address.
    const uint64_t size = read_word(entry, is_wide);
    const auto offset = entry.read<uint32_t>();
    const ByteRange place = TRY(file.in_file({offset, offset == 0 ? 0 : size}, "section"));
    image.sections.push_back({std::move(name), place});
  }
  return {};
}

}  // namespace

Result<Image> read_mach_o(Extent file) {
  Cursor header = TRY(file.cursor({0, 24}, "header"));
  const bool is_wide = header.read<uint32_t>() == kWideMagic;
  Image image{"Mach-O", architecture_in(kProcessors, header.read<uint32_t>())};
  header.take(4);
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
  const auto count = TRY(file.cursor({4, 4}, "header", ByteOrder::Big)).read<uint32_t>();
  // A Java class has the same magic number, and here a version from 45 on.
  constexpr uint32_t kMostSlices = 32;
  if (count == 0 || count > kMostSlices) return malformed("it is a Java class, or has no slices");
  constexpr uint64_t kEntrySize = 20;
  Cursor table = TRY(file.cursor({8, count * kEntrySize}, "table of slices", ByteOrder::Big));
  std::vector<Extent> slices;
  while (!table.at_end()) {
    Cursor entry = table.split(kEntrySize);
    entry.take(8);  // The processor, which the slice has too.
    slices.push_back(TRY(file.part({entry.read<uint32_t>(), entry.read<uint32_t>()}, "slice")));
  }
  return slices;
}

}  // namespace proflens::program
