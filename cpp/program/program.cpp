#include "program/program.hpp"

#include <algorithm>

#include "program/formats.hpp"

namespace proflens::program {
namespace {

using namespace std::string_view_literals;

struct Format {
  std::string_view magic;
  Result<Image> (*read)(Extent);
};

constexpr std::string_view kUniversalMagic = "\xca\xfe\xba\xbe";

constexpr Format kFormats[] = {
    {"\x7f\x45LF", read_elf},          {"\xcf\xfa\xed\xfe", read_mach_o},
    {"\xce\xfa\xed\xfe", read_mach_o}, {"MZ", read_pe},
    {"\x64\x86", read_coff},           {"\x64\xaa", read_coff},
    {"\x4c\x01", read_coff},           {"\0asm"sv, read_wasm},
};

struct Purpose {
  std::string_view name;
  std::string_view coff_name;
  std::string_view purpose;
};

constexpr Purpose kPurposes[] = {
    {"__llvm_prf_cnts", ".lprfc", kCounters},
    {"__llvm_prf_data", ".lprfd", "function records"},
    {"__llvm_prf_names", ".lprfn", kNames},
    {"__llvm_prf_bits", ".lprfb", "MC/DC bitmaps"},
    {"__llvm_prf_vals", ".lprfv", "value sites"},
    {"__llvm_prf_vnds", ".lprfnd", "room for values"},
    {"__llvm_prf_vtab", ".lprfvt", "vtable records"},
    {"__llvm_prf_vns", ".lprfvn", "vtable names"},
    {"__llvm_covmap", ".lcovmap", kCoverageMapping},
    {"__llvm_covfun", ".lcovfun", kCoverageRegions},
    {"__llvm_covdata", ".lcovd", "function records, for correlation"},
    {"__llvm_covnames", ".lcovn", kCorrelationNames},
};

const Format* format_of(Bytes start) {
  const auto found = std::ranges::find_if(
      kFormats, [&](const Format& format) { return as_text(start).starts_with(format.magic); });
  return found == std::end(kFormats) ? nullptr : found;
}

Result<Bytes> start_of(Extent extent) {
  return extent.bytes(clipped({0, 8}, extent.size()), "header");
}

Result<Image> read_image(Extent extent) {
  const Format* const format = format_of(TRY(start_of(extent)));
  if (format == nullptr)
    return malformed("it holds no linked code and no object of a known format");
  Image image = TRY(format->read(extent));
  image.is_instrumented |= std::ranges::any_of(
      image.sections, [](const Section& section) { return purpose_of(section.name) == kCounters; });
  return image;
}

}  // namespace

bool is_readable(Bytes start) {
  return format_of(start) != nullptr || as_text(start).starts_with(kUniversalMagic);
}

Result<std::vector<Image>> read_images(ByteSource& file) {
  const Extent whole(file);
  std::vector<Extent> extents{whole};
  if (as_text(TRY(start_of(whole))).starts_with(kUniversalMagic))
    extents = TRY(universal_slices(whole));
  std::vector<Image> images;
  images.reserve(extents.size());
  for (const Extent& extent : extents) images.push_back(TRY(read_image(extent)));
  return images;
}

Result<std::vector<Content>> contents_of(const Image& image, ByteSource& file,
                                         std::string_view purpose) {
  std::vector<Content> contents;
  for (const Section& section : image.sections) {
    if (purpose_of(section.name) == purpose)
      contents.push_back({TRY(file.read(section.range)), section.range.offset, section.address});
  }
  return contents;
}

std::string_view purpose_of(std::string_view section_name) {
  // In a COFF object, what follows a dollar sign only orders the parts of a section.
  const std::string_view name = section_name.substr(0, section_name.find('$'));
  for (const Purpose& known : kPurposes) {
    if (name == known.name || name == known.coff_name) return known.purpose;
  }
  return "";
}

}  // namespace proflens::program
