#include "program/formats.hpp"
#include "program/wasm_segments.hpp"

namespace proflens::program {
namespace {

constexpr std::string_view kSectionNames[] = {
    "",       "type",  "import",  "function", "table", "memory",     "global",
    "export", "start", "element", "code",     "data",  "data count", "tag"};
constexpr uint8_t kCustom = 0;
constexpr uint8_t kData = 11;
constexpr uint8_t kDataSegmentNames = 9;
constexpr uint8_t kObjectSegments = 5;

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

/// Adds those names of data segments that the instrumentation gave.
Result<> read_segment_names(Extent file, ByteRange section, uint8_t subsection,
                            SegmentNames& names) {
  const std::vector<Part> parts = TRY(parts_in(file, section));
  const auto part = std::ranges::find(parts, subsection, &Part::id);
  if (part == parts.end()) return {};
  Cursor list = TRY(file.cursor(part->content, "section"));
  // An object lists every segment, with its alignment and flags. A module numbers those it names.
  const bool is_object = subsection == kObjectSegments;
  const uint64_t count = list.read_uleb128().value_or(0);
  for (uint64_t entry = 0; entry < count; ++entry) {
    const auto index = is_object ? entry : list.read_uleb128();
    const auto length = list.read_uleb128();
    if (!index || !length || !list.has(*length))
      return malformed("its list of data segments is cut");
    std::string name = name_at(list.take(*length));
    if (!purpose_of(name).empty()) names[*index] = std::move(name);
    if (is_object && !(list.read_uleb128() && list.read_uleb128()))
      return malformed("its list of data segments is cut");
  }
  return {};
}

Result<> read_custom_section(Extent file, ByteRange content, Image& image, SegmentNames& names) {
  const ByteRange name_range = TRY(take_sized(file, content));
  const std::string name = name_at(TRY(file.bytes(name_range, "section")));
  image.sections.push_back({name, content});
  if (name == "build_id") {
    const ByteRange id = TRY(take_sized(file, content));
    image.build_id = as_text(TRY(file.bytes(id, "section")));
  } else if (name == "name") {
    TRY(read_segment_names(file, content, kDataSegmentNames, names));
  } else if (name == "linking" && content.length > 0) {
    image.is_linked = false;
    const ByteRange after_version{content.offset + 1, content.length - 1};
    TRY(read_segment_names(file, after_version, kObjectSegments, names));
  }
  // Without the names of its segments, a module that has a mapping has counters all the same.
  image.is_instrumented |= purpose_of(name) == kCoverageMapping;
  return {};
}

}  // namespace

Result<Image> read_wasm(Extent file) {
  constexpr uint64_t kHeaderSize = 8;
  TRY(file.in_file({0, kHeaderSize}, "header"));
  Image image{.format = "WebAssembly", .pointer_size = 4, .llvm_architecture = "wasm32"};
  SegmentNames names;
  const std::vector<Part> sections = TRY(parts_in(file, {kHeaderSize, file.size() - kHeaderSize}));
  for (const auto& [id, content] : sections) {
    if (id >= std::size(kSectionNames)) return malformed("it has a section of an unknown type");
    if (id == kCustom) {
      TRY(read_custom_section(file, content, image, names));
    } else {
      image.sections.push_back({std::string(kSectionNames[id]), content});
    }
  }
  const auto data = std::ranges::find(sections, kData, &Part::id);
  if (data != sections.end() && (image.is_instrumented || !names.empty()))
    TRY(add_segments(file, data->content, names, image));
  return image;
}

}  // namespace proflens::program
