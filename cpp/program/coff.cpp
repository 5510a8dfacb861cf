#include "base/text_lines.hpp"
#include "program/formats.hpp"

namespace proflens::program {
namespace {

constexpr Architecture kCoffMachines[] = {{0x14c, "x86", "i386"},
                                          {0x8664, "x86-64", "x86_64"},
                                          {0x1c4, "Arm", "arm"},
                                          {0xaa64, "AArch64", "arm64"}};
constexpr uint64_t kSectionHeaderSize = 40;
constexpr uint16_t kWidePeMagic = 0x20b;

struct Header {
  uint16_t machine = 0;
  uint32_t sections = 0;
  /// The offset of the table of strings, or 0.
  uint64_t strings = 0;
  /// The section table follows it. In an object it is empty.
  ByteRange optional_header;
};

/// Takes the place and the number of the symbols, which the strings follow.
uint64_t read_end_of_symbols(Cursor& fields, uint64_t symbol_size) {
  const uint64_t symbols = fields.read<uint32_t>();
  return symbols + symbol_size * fields.read<uint32_t>();
}

Result<Header> read_header(Extent file, uint64_t start) {
  constexpr uint64_t kSize = 20;
  Cursor fields = TRY(file.cursor({start, kSize}, "header"));
  Header header{fields.read<uint16_t>(), fields.read<uint16_t>()};
  fields.take(4);
  header.strings = read_end_of_symbols(fields, 18);
  header.optional_header = {start + kSize, fields.read<uint16_t>()};
  return header;
}

/// A name of more than 8 letters is a slash and its offset among the strings, or two slashes and
/// that offset in base 64.
std::optional<uint64_t> offset_of_name(std::string_view field) {
  if (!field.starts_with('/')) return std::nullopt;
  if (!field.starts_with("//")) return text::parse_number(field.substr(1));
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  uint64_t offset = 0;
  for (const char digit : field.substr(2)) {
    if (!kDigits.contains(digit)) return std::nullopt;
    offset = 64 * offset + kDigits.find(digit);
  }
  return offset;
}

Result<Bytes> read_strings(Extent file, uint64_t start) {
  const auto size = TRY(file.cursor({start, 4}, "table of strings")).read<uint32_t>();
  return file.bytes({start, size}, "table of strings");
}

/// Addresses count from the image's base.
Result<Image> read_section_table(Extent file, const Header& header, bool is_linked) {
  Image image{.format = is_linked ? "PE" : "COFF", .is_linked = is_linked};
  set_architecture(image, kCoffMachines, header.machine);
  if (image.llvm_architecture == "i386" || image.llvm_architecture == "arm") image.pointer_size = 4;
  TRY(check_section_count(header.sections));
  Cursor table = TRY(file.cursor(
      {header.optional_header.end(), header.sections * kSectionHeaderSize}, "section table"));
  std::optional<Bytes> strings;
  while (!table.at_end()) {
    Cursor entry = table.split(kSectionHeaderSize);
    std::string name = name_at(entry.take(8));
    if (const auto offset = offset_of_name(name); offset && header.strings != 0) {
      if (!strings) strings = TRY(read_strings(file, header.strings));
      name = name_at(*strings, *offset);
    }
    const auto loaded_size = entry.read<uint32_t>();
    const auto address = entry.read<uint32_t>();
    const auto stored_size = entry.read<uint32_t>();
    const auto offset = entry.read<uint32_t>();
    // A linked file pads each section.
    const uint32_t size = is_linked ? std::min(loaded_size, stored_size) : stored_size;
    const ByteRange place = TRY(file.in_file({offset, offset == 0 ? 0 : size}, "section"));
    image.sections.push_back({std::move(name), place, address, is_linked ? loaded_size : size});
  }
  return image;
}

/// Where the file has the bytes that are loaded at this address.
std::optional<uint64_t> offset_of(const Image& image, uint32_t address) {
  for (const Section& section : image.sections) {
    if (address >= section.address && address - section.address < section.range.length)
      return section.range.offset + (address - section.address);
  }
  return std::nullopt;
}

uint64_t image_base_in(Bytes optional_header) {
  if (optional_header.size() < 32) return 0;
  const bool is_wide = load<uint16_t>(optional_header.data()) == kWidePeMagic;
  return is_wide ? load<uint64_t>(&optional_header[24]) : load<uint32_t>(&optional_header[28]);
}

/// The GUID of the CodeView entry in the debug directory.
Result<std::string> build_id_of(Extent file, const Image& image, Bytes optional_header) {
  constexpr uint64_t kEntrySize = 28;
  constexpr uint32_t kCodeView = 2;
  Cursor header(optional_header, {0, optional_header.size()});
  if (!header.has(2)) return "";
  const uint64_t to_debug_directory = header.read<uint16_t>() == kWidePeMagic ? 158 : 142;
  if (!header.has(to_debug_directory + 8)) return "";
  header.take(to_debug_directory);
  const auto offset = offset_of(image, header.read<uint32_t>());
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

Result<Image> read_coff(Extent file) {
  return read_section_table(file, TRY(read_header(file, 0)), false);
}

Result<Image> read_big_coff(Extent file) {
  constexpr uint64_t kSize = 56;
  Cursor fields = TRY(file.cursor({0, kSize}, "header"));
  fields.take(6);
  Header header{.machine = fields.read<uint16_t>(), .optional_header = {kSize, 0}};
  fields.take(36);  // Time, class id and unused fields.
  header.sections = fields.read<uint32_t>();
  header.strings = read_end_of_symbols(fields, 20);
  return read_section_table(file, header, false);
}

Result<Image> read_pe(Extent file) {
  const uint64_t start = TRY(file.cursor({60, 4}, "header")).read<uint32_t>();
  if (as_text(TRY(file.bytes({start, 4}, "header"))) != std::string_view("PE\0\0", 4))
    return malformed("it has no PE header");
  const Header header = TRY(read_header(file, start + 4));
  const Bytes optional_header = TRY(file.bytes(header.optional_header, "header"));
  Image image = TRY(read_section_table(file, header, true));
  image.build_id = TRY(build_id_of(file, image, optional_header));
  for (Section& section : image.sections) section.address += image_base_in(optional_header);
  return image;
}

}  // namespace proflens::program
