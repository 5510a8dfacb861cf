#include "coverage/mapping/records.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <utility>

#include "base/bytes/cursor.hpp"
#include "base/bytes/md5.hpp"
#include "coverage/reasons.hpp"

namespace proflens::coverage {
namespace {

using program::Content;

constexpr uint32_t kFirstWithRegionsSection = 4;
constexpr uint64_t kHeaderSize = 16;
constexpr uint64_t kRecordHeadSize = 28;
constexpr size_t kLookAhead = 2048;

Failure malformed(SectionId section, ByteRange range, std::string_view detail) {
  return fail(
      Diagnostic(CoverageReason::MappingMalformed).at(section, range).with("detail", detail));
}

void align(Cursor& cursor) {
  cursor.take(std::min(padding_to_8(cursor.offset()), cursor.remaining()));
}

class Reader {
 public:
  Reader(const program::Image& image, ByteSource& file) : image_(image), file_(file) {}

  Result<Records> read() && {
    for (const Content& content : TRY(contents_of(image_, file_, program::kCoverageMapping))) {
      for (Cursor cursor = cursor_of(content); !is_padding(cursor); align(cursor))
        TRY(read_unit(cursor, content.offset));
    }
    for (const Content& content : TRY(contents_of(image_, file_, program::kCoverageRegions))) {
      for (Cursor cursor = cursor_of(content); !is_padding(cursor); align(cursor))
        TRY(read_record(cursor, content.offset));
    }
    return std::move(found_);
  }

 private:
  Cursor cursor_of(const Content& content) const {
    return {content.bytes, {0, content.bytes.size()}, image_.order};
  }

  /// Passes the whole words of zeros that a linker can leave between objects, and tells whether
  /// nothing else is left. A unit has file names and a record a name, so neither begins with one.
  static bool is_padding(Cursor& cursor) {
    for (Cursor ahead = cursor; !ahead.at_end(); cursor = ahead) {
      if (!is_all_zeros(ahead.take(std::min<uint64_t>(8, ahead.remaining())))) return false;
    }
    return true;
  }

  Result<> read_unit(Cursor& cursor, uint64_t base) {
    const ByteRange place{base + cursor.offset(), std::min(kHeaderSize, cursor.remaining())};
    if (!cursor.has(kHeaderSize)) return malformed(kMappingSection, place, "a header is cut off");
    const auto records = cursor.read<uint32_t>();
    const auto names_size = cursor.read<uint32_t>();
    const auto mappings_size = cursor.read<uint32_t>();
    const uint64_t version = uint64_t{cursor.read<uint32_t>()} + 1;
    if (version > kNewestMappingVersion) {
      return fail(Diagnostic(CoverageReason::MappingTooNew)
                      .at(kMappingSection, place)
                      .beyond(version, kNewestMappingVersion));
    }
    if (version >= kFirstWithRegionsSection && (records != 0 || mappings_size != 0))
      return malformed(kMappingSection, place, "a header has records that its version cannot have");
    const uint64_t heads_size = uint64_t{records} * (version == 1 ? image_.pointer_size + 16 : 20);
    if (!cursor.has(heads_size + names_size + mappings_size))
      return malformed(kMappingSection, place, "a header declares more bytes than its section has");

    Cursor heads = cursor.split(heads_size);
    Unit unit{.version = static_cast<uint32_t>(version), .offset = base + cursor.offset()};
    unit.file_names = cursor.take(names_size);
    unit.key = name_ref_of(as_text(unit.file_names));
    const auto index = static_cast<uint32_t>(found_.units.size());
    unit_by_key_.try_emplace(unit.key, index);
    found_.units.push_back(unit);

    for (Cursor mappings = cursor.split(mappings_size); !heads.at_end();) {
      Record record{.offset = base + mappings.offset(), .unit = index};
      record.name_ref = version == 1 ? TRY(read_plain_name(heads)) : heads.read<uint64_t>();
      const auto size = heads.read<uint32_t>();
      record.hash = heads.read<uint64_t>();
      if (!mappings.has(size))
        return malformed(kMappingSection, place, "its records need more bytes than it declares");
      record.mapping = mappings.take(size);
      found_.records.push_back(record);
    }
    return {};
  }

  /// The NameRef of the name at an address, or 0 if none is there.
  Result<uint64_t> read_plain_name(Cursor& head) {
    const uint64_t address =
        image_.pointer_size == 8 ? head.read<uint64_t>() : head.read<uint32_t>();
    const auto size = head.read<uint32_t>();
    if (!names_) names_ = TRY(contents_of(image_, file_, program::kNames));
    if (names_->empty()) return 0;
    const Content& names = names_->front();
    const ByteRange range{address - names.address, size};
    if (clipped(range, names.bytes.size()) != range) return 0;
    return name_ref_of(found_.plain_names.emplace_back(as_text(slice(names.bytes, range))));
  }

  Result<> read_record(Cursor& cursor, uint64_t base) {
    const ByteRange place{base + cursor.offset(), std::min(kRecordHeadSize, cursor.remaining())};
    if (!cursor.has(kRecordHeadSize))
      return malformed(kRegionsSection, place, "a record is cut off");
    Record record{.name_ref = cursor.read<uint64_t>(), .offset = place.end()};
    const auto size = cursor.read<uint32_t>();
    record.hash = cursor.read<uint64_t>();
    if (const auto unit = unit_by_key_.find(cursor.read<uint64_t>()); unit != unit_by_key_.end())
      record.unit = unit->second;
    if (!cursor.has(size))
      return malformed(kRegionsSection, place, "a record declares more bytes than its section has");
    record.mapping = cursor.take(size);
    // Each record says where the next is, so the processor cannot run ahead by itself.
    if (cursor.has(kLookAhead)) __builtin_prefetch(record.mapping.data() + size + kLookAhead);
    found_.records.push_back(record);
    return {};
  }

  const program::Image& image_;
  ByteSource& file_;
  Records found_;
  ankerl::unordered_dense::map<uint64_t, uint32_t> unit_by_key_;
  std::optional<std::vector<Content>> names_;
};

}  // namespace

bool has_mapping(const program::Image& image) {
  return std::ranges::any_of(image.sections, [](const program::Section& section) {
    return section.range.length > 0 &&
           program::purpose_of(section.name) == program::kCoverageMapping;
  });
}

Result<Records> read_records(const program::Image& image, ByteSource& file) {
  return Reader(image, file).read();
}

}  // namespace proflens::coverage
