#include "sample/report/byte_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "base/diagnostics/limits.hpp"
#include "input/decoder.hpp"
#include "sample/reasons.hpp"

namespace proflens::sample {
namespace {

/// Names the fields of one section, from its start to the end of the window or to its first fault.
class FieldWalk {
 public:
  FieldWalk(Bytes content, ByteRange range, const Examination& file, FieldList& fields)
      : in_(content, clipped(range, content.size()), Section::Header, SampleReason::Malformed),
        layout_(file.layout),
        profile_(file.profile),
        fields_(fields) {}

  void header() {
    if (layout_.format == Format::SampleGcc) {
      for (const char* const name : {"magic number", "version", "stamp"}) word<uint32_t>(name);
      return;
    }
    field(
        "magic number", [&] { return in_.number(); },
        [](uint64_t magic) { return fmt::format("{:#x}", magic); });
    number("version");
    if (layout_.format != Format::SampleExtBinary) return;
    repeat(word<uint64_t>("number of sections"), [&](uint64_t index) {
      fields_.begin(fmt::format("section {}", index + 1));
      field(
          "type", [&] { return in_.fixed<uint64_t>(); },
          [](uint64_t type) {
            return fmt::format("{} ({})", type,
                               find_section(type) != nullptr ? find_section(type)->id : "unknown");
          });
      field(
          "flags", [&] { return in_.fixed<uint64_t>(); },
          [](uint64_t flags) { return fmt::format("{:#x}", flags); });
      word<uint64_t>("offset");
      word<uint64_t>("size");
    });
  }

  void section(const SectionEntry& entry) {
    if (entry.has(kCompressedFlag)) {
      number("inflated size");
      const uint64_t size = number("compressed size");
      field("zlib stream", [&] { return in_.take(size); }, [](Bytes) { return "not decoded"; });
    } else if (layout_.format == Format::SampleGcc) {
      for (const char* const name : {"tag", "length", "number of items"}) word<uint32_t>(name);
    } else if (entry.is(Section::Summary)) {
      summary();
    } else if (entry.is(Section::Names)) {
      names(entry.flags | (layout_.format == Format::SampleCompact ? kHashedFlag : 0));
    } else if (entry.is(Section::Contexts)) {
      contexts();
    } else if (entry.is(Section::Functions)) {
      repeat(UINT64_MAX, [&](uint64_t index) { function(index); });
    } else if (entry.is(Section::Offsets)) {
      repeat(number("number of functions"), [&](uint64_t) {
        function_index();
        number("offset");
      });
    } else if (entry.is(Section::Symbols)) {
      repeat(UINT64_MAX, [&](uint64_t) { text("symbol"); });
    } else if (entry.is(Section::Metadata)) {
      repeat(UINT64_MAX, [&](uint64_t) {
        function_index();
        metadata(entry.flags, 0);
      });
    }
  }

 private:
  /// Only a field in the window is put into words.
  template <typename Read>
  std::invoke_result_t<Read> field(const char* name, const Read& read, const auto& describe) {
    const uint64_t start = in_.offset();
    const auto value = read();
    const ByteRange range{start, in_.offset() - start};
    if (in_.is_sound() && fields_.wants(range)) fields_.add(range, name, describe(value));
    return value;
  }

  uint64_t number(const char* name) {
    return field(
        name, [&] { return in_.number(); }, [](uint64_t value) { return std::to_string(value); });
  }

  template <typename T>
  T word(const char* name) {
    return field(
        name, [&] { return in_.fixed<T>(); }, [](T value) { return std::to_string(value); });
  }

  void text(const char* name) {
    field(name, [&] { return in_.text(); }, excerpt);
  }

  void name_index(const char* name) {
    field(
        name, [&] { return in_.number(); },
        [&](uint64_t index) {
          if (index >= layout_.names.size()) return std::to_string(index);
          return fmt::format(
              "{} ({})", index,
              excerpt(profile_.spelling_of(layout_.names[static_cast<size_t>(index)])));
        });
  }

  void function_index() {
    if (profile_.has(Contexts) && layout_.is_modern()) {
      number("context");
    } else {
      name_index("function");
    }
  }

  void place() {
    number("line offset");
    number("discriminator");
  }

  void repeat(uint64_t count, const auto& item) {
    for (uint64_t index = 0;
         index < count && !in_.at_end() && in_.offset() < fields_.window().end(); ++index)
      item(index);
  }

  void summary() {
    for (const char* const name :
         {"total samples", "largest line", "largest head", "lines", "functions"})
      number(name);
    repeat(number("number of cutoffs"), [&](uint64_t) {
      for (const char* const name : {"cutoff", "least count", "lines"}) number(name);
    });
  }

  void names(uint64_t flags) {
    repeat(number("number of names"), [&](uint64_t) {
      if ((flags & kFixedLengthFlag) != 0) {
        word<uint64_t>("hash");
      } else if ((flags & kHashedFlag) != 0) {
        number("hash");
      } else {
        text("name");
      }
    });
  }

  void contexts() {
    repeat(number("number of contexts"), [&](uint64_t) {
      repeat(number("number of frames"), [&](uint64_t) {
        name_index("function");
        place();
      });
    });
  }

  void named_counts(const char* count, const char* name) {
    repeat(number(count), [&](uint64_t) {
      name_index(name);
      number("calls");
    });
  }

  void function(uint64_t index) {
    fields_.begin("function " + std::to_string(index + 1));
    number("head");
    function_index();
    body(0);
  }

  void callees(uint64_t depth, const auto& rest_of_callee) {
    if (depth > limits::kInlineDepth) in_.take(in_.remaining());
    repeat(number("number of inlined callees"), [&](uint64_t) {
      place();
      name_index("inlined callee");
      rest_of_callee();
    });
  }

  void body(uint64_t depth) {
    number("total");
    repeat(number("number of lines"), [&](uint64_t) {
      place();
      number("samples");
      named_counts("number of call targets", "call target");
    });
    callees(depth, [&] { body(depth + 1); });
    if (!profile_.has(VTables)) return;
    repeat(number("number of places with vtables"), [&](uint64_t) {
      place();
      named_counts("number of vtables", "vtable");
    });
  }

  void metadata(uint64_t flags, uint64_t depth) {
    if ((flags & kChecksumsFlag) != 0) number("checksum");
    if ((flags & kAttributesFlag) != 0) number("attributes");
    if (layout_.is_modern() && !profile_.has(Contexts))
      callees(depth, [&] { metadata(flags, depth + 1); });
  }

  Decoder in_;
  const Layout& layout_;
  const Profile& profile_;
  FieldList& fields_;
};

}  // namespace

ByteMap map_bytes(Bytes content, const Examination& file, uint64_t least_size) {
  ByteMap map(content);
  if (file.layout.format == Format::SampleText) {
    map.add_text({0, content.size()});
    return map;
  }
  // A damaged table can have any numbers in it.
  const uint64_t size = std::max<uint64_t>(content.size(), least_size);
  std::vector<SectionEntry> sections = file.layout.sections;
  for (SectionEntry& entry : sections) entry.range = clipped(entry.range, size);
  std::erase_if(sections, [](const SectionEntry& entry) { return entry.range.length == 0; });
  std::ranges::sort(sections, {}, [](const SectionEntry& entry) { return entry.range.offset; });

  const uint64_t table_end = kTableStart + file.layout.sections.size() * kTableEntryBytes;
  const ByteRange header{0,
                         sections.empty() ? std::min(size, table_end) : sections[0].range.offset};
  map.add(name_of(Section::Header), header, 0, [content, header, &file](FieldList& fields) {
    FieldWalk(content, header, file, fields).header();
  });
  for (const SectionEntry& entry : sections) {
    const SectionSpec* const spec = find_section(entry.type);
    map.add(spec != nullptr ? spec->id : "unknown", entry.range, 0,
            [content, entry, &file](FieldList& fields) {
              FieldWalk(content, entry.range, file, fields).section(entry);
            });
  }
  map.finish(least_size);
  return map;
}

}  // namespace proflens::sample
