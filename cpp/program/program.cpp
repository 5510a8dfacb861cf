#include "program/program.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/bytes/numbers.hpp"
#include "input/kinds.hpp"
#include "program/formats.hpp"
#include "program/reasons.hpp"

namespace proflens::program {
namespace {

struct Purpose {
  std::string_view name;
  std::string_view coff_name;
  std::string_view purpose;
};

constexpr Purpose kPurposes[] = {
    {"__llvm_prf_cnts", ".lprfc", kCounters},
    {"__llvm_prf_data", ".lprfd", "function records"},
    {"__llvm_prf_names", ".lprfn", kNames},
    {"__llvm_prf_bits", ".lprfb", kBitmaps},
    {"__llvm_prf_vals", ".lprfv", "value sites"},
    {"__llvm_prf_vnds", ".lprfnd", "room for values"},
    {"__llvm_prf_vtab", ".lprfvt", "vtable records"},
    {"__llvm_prf_vns", ".lprfvn", "vtable names"},
    {"__llvm_covmap", ".lcovmap", kCoverageMapping},
    {"__llvm_covfun", ".lcovfun", kCoverageRegions},
    {"__llvm_covdata", ".lcovd", kCorrelationRecords},
    {"__llvm_covnames", ".lcovn", kCorrelationNames},
};

/// Other names that LLVM takes for an architecture.
constexpr std::pair<std::string_view, std::string_view> kAliases[] = {
    {"amd64", "x86_64"}, {"aarch64", "arm64"},   {"i486", "i386"},           {"i586", "i386"},
    {"i686", "i386"},    {"armv6", "arm"},       {"armv7", "arm"},           {"thumbv7", "arm"},
    {"powerpc", "ppc"},  {"powerpc64", "ppc64"}, {"powerpc64le", "ppc64le"}, {"systemz", "s390x"}};

using Reader = Result<Image> (*)(Extent);

Result<std::optional<ProgramFormat>> format_of(Extent extent) {
  return program_format_of(
      TRY(extent.bytes(clipped({0, kProgramMarkBytes}, extent.size()), "header")));
}

/// Null unless the format is that of one program or object.
Reader reader_of(std::optional<ProgramFormat> format) {
  if (!format) return nullptr;
  switch (*format) {
    case ProgramFormat::Elf: return read_elf;
    case ProgramFormat::MachO: return read_mach_o;
    case ProgramFormat::Pe: return read_pe;
    case ProgramFormat::Coff: return read_coff;
    case ProgramFormat::BigCoff: return read_big_coff;
    case ProgramFormat::Wasm: return read_wasm;
    default: return nullptr;
  }
}

Result<ByteSource*> open_member(ByteSource& archive, const std::string& path) {
  if (ByteSource* const member = archive.related(path)) return member;
  return fail(Diagnostic(ProgramReason::MemberMissing).with_private("member", excerpt(path)));
}

Result<> add_members(ByteSource& file, Extent archive, bool is_thin, std::vector<Image>& images) {
  std::set<std::string> paths;
  for (const Member& member : TRY(archive_members(archive, is_thin))) {
    // Rust wraps a crate's metadata in an object.
    if (member.name.ends_with(".rmeta") || (is_thin && !paths.insert(member.name).second)) continue;
    const Extent content = is_thin ? Extent(*TRY(open_member(file, member.name))) : *member.content;
    const Reader read = reader_of(TRY(format_of(content)));
    if (read == nullptr) continue;
    Result<Image> image = read(content);
    if (!image) return fail(std::move(image.error()).with_private("member", excerpt(member.name)));
    image->member = member.name;
    image->is_apart = is_thin;
    images.push_back(*std::move(image));
  }
  return {};
}

Result<> add_images(ByteSource& file, Extent extent, std::vector<Image>& images) {
  const auto format = TRY(format_of(extent));
  if (format == ProgramFormat::Library || format == ProgramFormat::ThinLibrary)
    return add_members(file, extent, format == ProgramFormat::ThinLibrary, images);
  const Reader read = reader_of(format);
  if (read == nullptr) return malformed("it holds no linked code and no object of a known format");
  images.push_back(TRY(read(extent)));
  return {};
}

/// An object has a small section for each function, and one read can serve them all.
Result<std::vector<Content>> read_sections(ByteSource& file,
                                           std::span<const Section* const> sections) {
  uint64_t start = UINT64_MAX;
  uint64_t end = 0;
  uint64_t total = 0;
  for (const Section* section : sections) {
    start = std::min(start, section->range.offset);
    end = std::max(end, section->range.end());
    total = saturating_add(total, section->range.length);
  }
  const ByteRange all = TRY(Extent(file).in_file({start, end - start}, "section"));
  if (total > all.length) return malformed("its sections overlap");
  const bool is_dense = all.length / 4 <= total;
  const Bytes together = is_dense ? TRY(file.read(all)) : Bytes();
  std::vector<Content> contents;
  for (const Section* section : sections) {
    const ByteRange range = section->range;
    const Bytes bytes =
        is_dense ? slice(together, {range.offset - start, range.length}) : TRY(file.read(range));
    contents.push_back({bytes, range.offset, section->address});
  }
  return contents;
}

}  // namespace

bool is_readable(Bytes start) { return program_format_of(start).has_value(); }

bool is_architecture(const Image& image, std::string_view llvm_name) {
  return !llvm_name.empty() &&
         (llvm_name == image.llvm_architecture ||
          std::ranges::count(kAliases, std::pair(llvm_name, image.llvm_architecture)) > 0);
}

Result<std::vector<Image>> read_images(ByteSource& file) {
  const Extent whole(file);
  std::vector<Extent> extents{whole};
  if (TRY(format_of(whole)) == ProgramFormat::Universal) extents = TRY(universal_slices(whole));
  std::vector<Image> images;
  for (const Extent& extent : extents) TRY(add_images(file, extent, images));
  for (Image& image : images) {
    image.is_instrumented |= std::ranges::any_of(image.sections, [](const Section& section) {
      return purpose_of(section.name) == kCounters;
    });
  }
  return images;
}

Result<std::vector<Content>> contents_of(const Image& image, ByteSource& file,
                                         std::string_view purpose) {
  std::vector<const Section*> sections;
  for (const Section& section : image.sections) {
    if (section.range.length == 0 || purpose_of(section.name) != purpose) continue;
    if (section.is_compressed)
      return fail(Diagnostic(ProgramReason::CompressedSection).with("what", purpose));
    sections.push_back(&section);
  }
  if (sections.empty()) return {};
  ByteSource* const holder = image.is_apart ? TRY(open_member(file, image.member)) : &file;
  std::vector<Content> contents = TRY(read_sections(*holder, sections));
  // On Windows the runtime finds the start of the names by a byte that it puts before them.
  if (Content& first = contents.front();
      image.format == "PE" && purpose == kNames && first.bytes[0] == 0)
    first = {first.bytes.subspan(1), first.offset + 1, first.address + 1};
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
