#include "base/text_lines.hpp"
#include "program/formats.hpp"

namespace proflens::program {
namespace {

constexpr Architecture kMachines[] = {
    {0x14c, "x86"}, {0x8664, "x86-64"}, {0x1c4, "Arm"}, {0xaa64, "AArch64"}};
constexpr uint64_t kHeaderSize = 20;
constexpr uint64_t kSectionHeaderSize = 40;
constexpr uint64_t kSymbolSize = 18;

struct Coff {
  Image image;
  /// Where each section is loaded.
  std::vector<uint32_t> addresses;
  ByteRange optional_header;

  /// Where the file has the bytes that are loaded at this address.
  std::optional<uint64_t> offset_of(uint32_t address) const {
    for (size_t index = 0; index < addresses.size(); ++index) {
      const ByteRange range = image.sections[index].range;
      if (address >= addresses[index] && address - addresses[index] < range.length)
        return range.offset + (address - addresses[index]);
    }
    return std::nullopt;
  }
};

/// A name of more than 8 letters is a slash and its offset among the strings.
Result<std::string> section_name(Extent file, Bytes field, uint64_t strings) {
  std::string name = name_at(field);
  const auto offset = name.starts_with('/') ? text::parse_number(std::string_view(name).substr(1),
                                                                 text::Base::Decimal)
                                            : std::nullopt;
  if (!offset || strings == 0) return name;
  const auto size = TRY(file.cursor({strings, 4}, "table of strings")).read<uint32_t>();
  return name_at(TRY(file.bytes({strings, size}, "table of strings")), *offset);
}

Result<Coff> read_sections(Extent file, uint64_t start, bool is_linked) {
  Cursor header = TRY(file.cursor({start, kHeaderSize}, "header"));
  Coff coff{
      {is_linked ? "PE" : "COFF", architecture_in(kMachines, header.read<uint16_t>()), is_linked}};
  const auto count = header.read<uint16_t>();
  header.take(4);
  const uint64_t symbols = header.read<uint32_t>();
  const uint64_t strings = symbols + kSymbolSize * header.read<uint32_t>();
  coff.optional_header = {start + kHeaderSize, header.read<uint16_t>()};
  Cursor table =
      TRY(file.cursor({coff.optional_header.end(), count * kSectionHeaderSize}, "section table"));
  while (!table.at_end()) {
    Cursor entry = table.split(kSectionHeaderSize);
    std::string name = TRY(section_name(file, entry.take(8), strings));
    const auto loaded_size = entry.read<uint32_t>();
    coff.addresses.push_back(entry.read<uint32_t>());
    const auto stored_size = entry.read<uint32_t>();
    const auto offset = entry.read<uint32_t>();
    // A linked file pads each section.
    const uint32_t size = is_linked ? std::min(loaded_size, stored_size) : stored_size;
    const ByteRange place = TRY(file.in_file({offset, offset == 0 ? 0 : size}, "section"));
    coff.image.sections.push_back({std::move(name), place});
  }
  return coff;
}

/// The GUID of the CodeView entry in the debug directory.
Result<std::string> build_id_of(Extent file, const Coff& coff) {
  constexpr uint16_t kWideMagic = 0x20b;
  constexpr uint64_t kEntrySize = 28;
  constexpr uint32_t kCodeView = 2;
  Cursor header = TRY(file.cursor(coff.optional_header, "header"));
  if (!header.has(2)) return "";
  const uint64_t to_debug_directory = header.read<uint16_t>() == kWideMagic ? 158 : 142;
  if (!header.has(to_debug_directory + 8)) return "";
  header.take(to_debug_directory);
  const auto offset = coff.offset_of(header.read<uint32_t>());
  if (!offset) return "";
  Cursor directory = TRY(file.cursor({*offset, header.read<uint32_t>()}, "debug directory"));
  while (directory.has(kEntrySize)) {
    const Bytes entry = directory.take(kEntrySize);
    if (load<uint32_t>(&entry[12]) != kCodeView) continue;
    const std::string_view record =
        as_text(TRY(file.bytes({load<uint32_t>(&entry[24]), 20}, "CodeView entry")));
    return std::string(record.starts_with("RSDS") ? record.substr(4) : "");
  }
  return "";
}

}  // namespace

Result<Image> read_coff(Extent file) { return TRY(read_sections(file, 0, false)).image; }

Result<Image> read_pe(Extent file) {
  const uint64_t start = TRY(file.cursor({60, 4}, "header")).read<uint32_t>();
  if (as_text(TRY(file.bytes({start, 4}, "header"))) != std::string_view("PE\0\0", 4))
    return malformed("it has no PE header");
  Coff coff = TRY(read_sections(file, start + 4, true));
  coff.image.build_id = TRY(build_id_of(file, coff));
  return std::move(coff.image);
}

}  // namespace proflens::program
