#include "program/dwarf/sections.hpp"

#include "base/bytes/zlib.hpp"
#include "base/diagnostics/limits.hpp"
#include "program/dwarf/reasons.hpp"
#include "program/extent.hpp"

namespace proflens::program::dwarf {
namespace {

enum Method : uint8_t { Zlib = 1, Zstd = 2 };
/// The four bytes of a block can stand for 128 KiB.
constexpr uint64_t kLargestZstdRatio = 32 << 10;
/// GNU's way to compress, from before ELF had one.
constexpr std::string_view kOldCompressedPrefix = ".zdebug_";

/// The name after "debug_", or nothing.
std::string_view stem_of(std::string_view name, std::string_view suffix) {
  if (!name.ends_with(suffix)) return "";
  name.remove_suffix(suffix.size());
  for (const std::string_view prefix : {{".debug_"}, {"__debug_"}, kOldCompressedPrefix}) {
    if (name.starts_with(prefix)) return name.substr(prefix.size());
  }
  return "";
}

Bytes* home_of(std::string_view stem, Sections& sections) {
  if (stem == "info") return &sections.info.emplace_back();
  if (stem == "abbrev") return &sections.abbreviations;
  if (stem == "str") return &sections.strings;
  if (stem == "line_str") return &sections.line_strings;
  // Mach-O cuts a name to 16 letters.
  if (stem == "str_offsets" || stem == "str_offs") return &sections.string_offsets;
  return stem == "addr" ? &sections.addresses : nullptr;
}

struct Packed {
  uint32_t method;
  uint64_t plain_size;
  Bytes stream;
};

std::optional<Packed> read_compression_header(Bytes bytes, const Section& section,
                                              const Image& image) {
  const bool is_wide = image.pointer_size == 8;
  Cursor header(bytes, {0, bytes.size()}, section.is_compressed ? image.order : ByteOrder::Big);
  if (!header.has(section.is_compressed && is_wide ? 24 : 12)) return std::nullopt;
  if (!section.is_compressed) {
    if (as_text(header.take(4)) != "ZLIB") return std::nullopt;
    return Packed{Zlib, header.read<uint64_t>(), header.take(header.remaining())};
  }
  const auto method = header.read<uint32_t>();
  header.take(is_wide ? 4 : 0);
  const uint64_t plain_size = read_word(header, is_wide);
  header.take(image.pointer_size);  // Alignment.
  return Packed{method, plain_size, header.take(header.remaining())};
}

/// `earlier` bytes have been inflated for sections of the same name.
Result<Buffer> inflate(const std::optional<Packed>& packed, const std::string& name,
                       uint64_t earlier, Unzstd unzstd) {
  const auto failure = [&](std::string_view detail) {
    return fail(
        Diagnostic(DwarfReason::NotInflated).with("debug_section", name).with("detail", detail));
  };
  if (!packed) return failure("its compression header is damaged");
  const auto [method, size, stream] = *packed;
  if (method != Zlib && method != Zstd) return failure("it is packed with neither zlib nor zstd");
  if (method == Zstd && unzstd == nullptr) return failure("this build of proflens has no zstd");
  if (const uint64_t total = saturating_add(earlier, size); total > limits::kInflatedSectionBytes) {
    return fail(Diagnostic(DwarfReason::SectionTooLarge)
                    .with("debug_section", name)
                    .beyond(total, limits::kInflatedSectionBytes));
  }
  if (size / (method == Zlib ? kLargestDeflateRatio : kLargestZstdRatio) > stream.size())
    return failure("it declares more bytes than its stream could hold");
  Buffer buffer;
  if (size == 0) return buffer;
  const auto plain = buffer.renew(size);
  if (!plain) return failure("there is not enough memory");
  const bool is_whole = method == Zlib ? Inflater().inflate_exactly(stream, *plain).has_value()
                                       : unzstd(stream, *plain);
  if (!is_whole) return failure("its stream is damaged, or has another size than it declares");
  return buffer;
}

}  // namespace

Result<Sections> read_sections(const Image& image, ByteSource& file, Unzstd unzstd,
                               std::string_view suffix) {
  Sections sections{image.order};
  uint64_t stored = 0;
  uint64_t inflated_info = 0;
  for (const Section& section : image.sections) {
    const std::string_view stem = stem_of(section.name, suffix);
    Bytes* const home = section.range.length == 0 ? nullptr : home_of(stem, sections);
    if (home == nullptr || !home->empty()) continue;
    stored += section.range.length;
    if (stored > file.size()) return malformed("its sections overlap");
    *home = TRY(file.read(section.range));
    if (!section.is_compressed && !section.name.starts_with(kOldCompressedPrefix)) continue;
    const bool is_info = stem == "info";
    sections.inflated.push_back(TRY(inflate(read_compression_header(*home, section, image),
                                            section.name, is_info ? inflated_info : 0, unzstd)));
    *home = sections.inflated.back().bytes();
    if (is_info) inflated_info += home->size();
  }
  return sections;
}

}  // namespace proflens::program::dwarf
