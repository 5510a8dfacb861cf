#include "program/formats.hpp"

namespace proflens::program {
namespace {

constexpr Architecture kElfMachines[] = {
    {3, "x86", "i386"},         {8, "MIPS", "mips"},       {20, "PowerPC", "ppc"},
    {21, "PowerPC64", "ppc64"}, {22, "s390x", "s390x"},    {40, "Arm", "arm"},
    {62, "x86-64", "x86_64"},   {183, "AArch64", "arm64"}, {243, "RISC-V", "riscv64"}};
constexpr uint16_t kRelocatable = 1;
constexpr uint32_t kNote = 7;
constexpr uint32_t kNoBits = 8;
constexpr uint64_t kCompressed = 0x800;
/// Stands in the header for an index that does not fit there.
constexpr uint16_t kExtendedIndex = 0xffff;

struct SectionHeader {
  uint32_t name;
  uint32_t type;
  uint64_t flags;
  uint64_t address;
  ByteRange range;
  uint32_t link;
};

struct Layout {
  bool is_wide;
  ByteOrder order;

  uint64_t word_size() const { return is_wide ? 8 : 4; }
  uint64_t header_size() const { return 40 + 3 * word_size(); }
  uint64_t section_header_size() const { return 16 + 6 * word_size(); }
};

Result<std::vector<SectionHeader>> read_section_headers(Extent file, Layout layout, uint64_t offset,
                                                        uint64_t count) {
  TRY(check_section_count(count));
  Cursor table = TRY(
      file.cursor({offset, count * layout.section_header_size()}, "section table", layout.order));
  std::vector<SectionHeader> headers;
  while (!table.at_end()) {
    Cursor entry = table.split(layout.section_header_size());
    SectionHeader header{entry.read<uint32_t>(), entry.read<uint32_t>()};
    header.flags = read_word(entry, layout.is_wide);
    header.address = read_word(entry, layout.is_wide);
    header.range = {read_word(entry, layout.is_wide), read_word(entry, layout.is_wide)};
    header.link = entry.read<uint32_t>();
    headers.push_back(header);
  }
  return headers;
}

/// Some machine numbers stand for both widths or both byte orders.
std::string_view variant_of(std::string_view name, Layout layout) {
  const bool is_little = layout.order == ByteOrder::Little;
  if (name == "ppc64" && is_little) return "ppc64le";
  if (name == "riscv64" && !layout.is_wide) return "riscv32";
  if (name == "mips" && layout.is_wide) return is_little ? "mips64el" : "mips64";
  return name == "mips" && is_little ? "mipsel" : name;
}

std::string build_id_in(Cursor notes) {
  constexpr uint32_t kBuildId = 3;
  const auto padded = [](uint64_t size) { return (size + 3) / 4 * 4; };
  while (notes.has(12)) {
    const auto owner_size = notes.read<uint32_t>();
    const auto size = notes.read<uint32_t>();
    const auto type = notes.read<uint32_t>();
    if (!notes.has(padded(owner_size) + size)) break;
    const std::string owner = name_at(notes.take(padded(owner_size)));
    const Bytes content = notes.take(std::min(padded(size), notes.remaining())).first(size);
    if (type == kBuildId && owner == "GNU") return std::string(as_text(content));
  }
  return "";
}

}  // namespace

Result<Image> read_elf(Extent file) {
  const Bytes identity = TRY(file.bytes({0, 16}, "header"));
  const auto is_one_or_two = [](uint8_t byte) { return byte == 1 || byte == 2; };
  if (!is_one_or_two(identity[4]) || !is_one_or_two(identity[5]))
    return malformed("its ELF header names no known width or byte order");
  const Layout layout{identity[4] == 2, identity[5] == 2 ? ByteOrder::Big : ByteOrder::Little};
  Cursor header = TRY(file.cursor({0, layout.header_size()}, "header", layout.order));
  header.take(identity.size());
  Image image{.format = "ELF", .is_linked = header.read<uint16_t>() != kRelocatable};
  image.order = layout.order;
  image.pointer_size = static_cast<uint8_t>(layout.word_size());
  set_architecture(image, kElfMachines, header.read<uint16_t>());
  image.llvm_architecture = variant_of(image.llvm_architecture, layout);
  header.take(4 + 2 * layout.word_size());  // Version, entry point and program headers.
  const uint64_t table = read_word(header, layout.is_wide);
  header.take(12);
  uint64_t count = header.read<uint16_t>();
  uint64_t names_index = header.read<uint16_t>();
  if (table == 0) return image;

  const SectionHeader first = TRY(read_section_headers(file, layout, table, 1)).front();
  if (count == 0) count = first.range.length;
  if (names_index == kExtendedIndex) names_index = first.link;
  const auto headers = TRY(read_section_headers(file, layout, table, count));
  if (names_index >= count)
    return malformed("its table of section names is not among its sections");
  const Bytes names =
      TRY(file.bytes(headers[static_cast<size_t>(names_index)].range, "table of section names"));
  // The id can be in a section of any name, as in a kernel. No linker makes many of notes.
  constexpr int kMostNoteSections = 16;
  int searched = 0;
  for (const SectionHeader& section : std::span(headers).subspan(1)) {
    const ByteRange range = section.type == kNoBits ? ByteRange() : section.range;
    const ByteRange place = TRY(file.in_file(range, "section"));
    image.sections.push_back({name_at(names, section.name), place, section.address,
                              section.range.length, (section.flags & kCompressed) != 0});
    if (section.type == kNote && image.build_id.empty() && ++searched <= kMostNoteSections)
      image.build_id = build_id_in(TRY(file.cursor(range, "section", layout.order)));
  }
  return image;
}

}  // namespace proflens::program
