#include "program/formats.hpp"

namespace proflens::program {
namespace {

constexpr std::string_view kSectionNames[] = {
    "",       "type",  "import",  "function", "table", "memory",     "global",
    "export", "start", "element", "code",     "data",  "data count", "tag"};
constexpr uint8_t kCustom = 0;
constexpr uint8_t kDataSegmentNames = 9;
constexpr uint8_t kObjectSegments = 5;

/// Takes a length, and so many bytes, off the front of `rest`.
Result<ByteRange> take_sized(Extent file, ByteRange& rest) {
  constexpr uint64_t kLongestLength = 5;
  Cursor cursor = TRY(file.cursor({rest.offset, std::min(rest.length, kLongestLength)}, "section"));
  const auto length = cursor.read_uleb128();
  if (!length) return malformed("a length has no end");
  const ByteRange content{rest.offset + cursor.offset(), *length};
  TRY(file.in_file(content, "section"));
  if (content.end() > rest.end()) return malformed("a part of a section passes its end");
  rest = {content.end(), rest.end() - content.end()};
  return content;
}

struct Part {
  uint8_t id;
  ByteRange content;
};

/// Sections, and the subsections of some, are each an id, a length and the content.
Result<std::vector<Part>> parts_in(Extent file, ByteRange rest) {
  std::vector<Part> parts;
  while (rest.length > 0) {
    TRY(check_section_count(parts.size() + 1));
    const uint8_t id = TRY(file.bytes({rest.offset, 1}, "section"))[0];
    rest = {rest.offset + 1, rest.length - 1};
    parts.push_back({id, TRY(take_sized(file, rest))});
  }
  return parts;
}

/// The counters are a data segment, and only a subsection has the names of those.
Result<bool> names_counters(Extent file, ByteRange section, uint8_t subsection) {
  const std::vector<Part> parts = TRY(parts_in(file, section));
  const auto names = std::ranges::find(parts, subsection, &Part::id);
  if (names == parts.end()) return false;
  return as_text(TRY(file.bytes(names->content, "section"))).contains("__llvm_prf_cnts");
}

Result<> read_custom_section(Extent file, ByteRange content, Image& image) {
  const ByteRange name_range = TRY(take_sized(file, content));
  const std::string name = name_at(TRY(file.bytes(name_range, "section")));
  image.sections.push_back({name, content});
  if (name == "build_id") {
    const ByteRange id = TRY(take_sized(file, content));
    image.build_id = as_text(TRY(file.bytes(id, "section")));
  } else if (name == "name") {
    image.is_instrumented |= TRY(names_counters(file, content, kDataSegmentNames));
  } else if (name == "linking" && content.length > 0) {
    image.is_linked = false;
    const ByteRange after_version{content.offset + 1, content.length - 1};
    image.is_instrumented |= TRY(names_counters(file, after_version, kObjectSegments));
  }
  // Without the names of its segments, a module that has a mapping has counters all the same.
  image.is_instrumented |= purpose_of(name) == kCoverageMapping;
  return {};
}

}  // namespace

Result<Image> read_wasm(Extent file) {
  constexpr uint64_t kHeaderSize = 8;
  TRY(file.in_file({0, kHeaderSize}, "header"));
  Image image{"WebAssembly"};
  const std::vector<Part> sections = TRY(parts_in(file, {kHeaderSize, file.size() - kHeaderSize}));
  for (const auto& [id, content] : sections) {
    if (id >= std::size(kSectionNames)) return malformed("it has a section of an unknown type");
    if (id == kCustom) {
      TRY(read_custom_section(file, content, image));
    } else {
      image.sections.push_back({std::string(kSectionNames[id]), content});
    }
  }
  return image;
}

}  // namespace proflens::program
