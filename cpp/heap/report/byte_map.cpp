#include "heap/report/byte_map.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "base/bytes/cursor.hpp"
#include "heap/formats/raw.hpp"
#include "heap/reasons.hpp"

namespace proflens::heap {
namespace {

using Style = FieldList::Style;

/// Names the fields of one section, as far as the file and the window go.
class FieldWalk {
 public:
  FieldWalk(Bytes content, ByteRange range, FieldList& fields)
      : cursor_(content, clipped(range, content.size())), fields_(fields) {}

  void header() {
    number("magic number", 8, Style::Hex);
    for (const char* const name : {"version", "size", "offset of the segments",
                                   "offset of the allocations", "offset of the stacks"})
      number(name);
  }

  void segments(uint32_t version) {
    items("segment", [&] {
      for (const char* const name : {"start", "end", "offset"}) number(name, 8, Style::Hex);
      if (version >= kFirstWithBuildIds) number("length of the build id");
      const ByteRange id = cursor_.next(std::min(kBuildIdRoom, cursor_.remaining()));
      fields_.add(id, "build id", to_hex(cursor_.take(id.length)));
    });
  }

  void allocations(uint32_t version) {
    items("allocation", [&] {
      number("stack id");
      uint64_t buckets = 0;
      for (size_t index = 1; index <= fields_in_raw(version); ++index) {
        const auto field = static_cast<Field>(index);
        const uint64_t value = number(spec_of(field).name, spec_of(field).bytes);
        if (field == Field::AccessHistogramSize) buckets = value;
      }
      for (; buckets > 0 && goes_on(); --buckets)
        number("accesses", version >= kFirstWithShortCounts ? 2 : 8);
    });
  }

  void stacks(uint32_t) {
    items("stack", [&] {
      number("stack id");
      for (uint64_t left = number("number of frames"); left > 0 && goes_on(); --left)
        number("address", 8, Style::Hex);
    });
  }

 private:
  bool goes_on() const { return !cursor_.at_end() && cursor_.offset() < fields_.window().end(); }

  uint64_t number(std::string_view name, uint64_t size = 8, Style style = Style::Decimal) {
    if (cursor_.has(size) && fields_.wants(cursor_.next(size)))
      fields_.add_number(cursor_.next(size), std::string(name), ByteOrder::Little, style);
    uint64_t value = 0;
    std::ranges::copy(cursor_.take(std::min(size, cursor_.remaining())),
                      reinterpret_cast<uint8_t*>(&value));
    return value;
  }

  void items(const std::string& noun, const auto& item) {
    const uint64_t count = number("number of " + noun + "s");
    for (uint64_t index = 1; index <= count && goes_on(); ++index) {
      fields_.begin(noun + " " + std::to_string(index));
      item();
    }
  }

  Cursor cursor_;
  FieldList& fields_;
};

}  // namespace

ByteMap map_bytes(Bytes content, uint64_t least_size) {
  ByteMap map(content);
  for (uint64_t run = 1; map.end() < content.size(); ++run) {
    const ByteRange start{map.end(), kRawHeaderBytes};
    const Result<RawHeader> header = read_raw_header(content, start.offset);
    map.add("header", start, run,
            [=](FieldList& fields) { FieldWalk(content, start, fields).header(); });
    if (!header) break;
    const auto add = [&](SectionId section, ByteRange range, void (FieldWalk::*walk)(uint32_t)) {
      map.add(section.id(), range, run, [=, version = header->version](FieldList& fields) {
        (FieldWalk(content, range, fields).*walk)(version);
      });
    };
    add(kSegmentsSection, header->segments, &FieldWalk::segments);
    add(kAllocationsSection, header->allocations, &FieldWalk::allocations);
    add(kStacksSection, header->stacks, &FieldWalk::stacks);
  }
  map.finish(least_size);
  return map;
}

}  // namespace proflens::heap
