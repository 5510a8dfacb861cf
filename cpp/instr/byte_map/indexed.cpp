#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "instr/byte_map/formats.hpp"
#include "instr/formats/indexed/items.hpp"

namespace proflens {
namespace {

using namespace indexed;
using Style = FieldList::Style;
constexpr ByteOrder kOrder = ByteOrder::Little;

/// Its offsets count from the start of the file, and the header's from `base`, where it stands.
class IndexedDecoder {
 public:
  IndexedDecoder(Bytes file, uint64_t base, const Header& header)
      : file_(file), base_(base), header_(header) {}

  void decode_header(FieldList& fields, ByteRange range) const {
    decode_preamble(fields, file_, base_);
    const ByteRange words{base_ + kPreambleBytes, range.length - kPreambleBytes};
    fields.for_each_element(words, 8, [&](uint64_t index, ByteRange word) {
      fields.add_number(word, std::string(indexed::kFields[static_cast<size_t>(index)].name),
                        kOrder);
    });
  }

  void decode_summaries(FieldList& fields, ByteRange range) const {
    constexpr std::string_view kNames[] = {"TotalNumFunctions",     "TotalNumBlocks",
                                           "MaxFunctionCount",      "MaxBlockCount",
                                           "MaxInternalBlockCount", "TotalBlockCount"};
    Cursor cursor = cursor_in(range);
    for (const char* const owner : {"summary", "context-sensitive summary"}) {
      fields.begin(owner);
      const uint64_t field_count = take_word(fields, cursor, "NumSummaryFields");
      const uint64_t cutoffs = take_word(fields, cursor, "NumCutoffEntries");
      for (size_t i = 0; i < field_count && cursor.has(8); ++i) {
        take_word(fields, cursor, i < std::size(kNames) ? kNames[i] : "unknown field");
      }
      for (uint64_t i = 0; i < cutoffs && cursor.has(8); ++i) {
        for (const char* const name : {"Cutoff", "MinBlockCount", "NumBlocks"})
          take_word(fields, cursor, name);
      }
    }
  }

  void decode_buckets(FieldList& fields, ByteRange range) {
    if (buckets_.empty()) find_buckets(cursor_in(range));
    auto next = std::ranges::upper_bound(buckets_, fields.window().offset);
    if (next != buckets_.begin()) --next;
    for (; next != buckets_.end() && *next < fields.window().end(); ++next) {
      Cursor cursor = cursor_in({*next, range.end() - *next});
      fields.begin("bucket");
      fields.add_number(cursor.next(2), "NumItems", kOrder);
      for (auto items = cursor.read<uint16_t>();
           items > 0 && cursor.offset() < fields.window().end(); --items) {
        if (!decode_item(fields, cursor)) break;
      }
    }
  }

  void decode_table(FieldList& fields, ByteRange range) const {
    fields.for_each_element(range, 8, [&](uint64_t index, ByteRange word) {
      fields.add_number(word,
                        index == 0   ? "NumBuckets"
                        : index == 1 ? "NumEntries"
                                     : fmt::format("offset of bucket {}", index - 2),
                        kOrder);
    });
  }

  void decode_trailing(FieldList& fields, indexed::Field field, ByteRange range) const {
    Cursor cursor = cursor_in(range);
    if (field == MemProfOffset)
      return fields.add(cursor.next(cursor.remaining()), "MemProf", "not decoded");
    if (field == TemporalProfTracesOffset) return decode_traces(fields, cursor);
    const uint64_t size = take_word(
        fields, cursor, field == BinaryIdOffset ? "size of binary ids" : "size of vtable names");
    const Cursor content = cursor.split(std::min(size, cursor.remaining()));
    field == BinaryIdOffset ? decode_binary_ids(fields, content)
                            : decode_name_blocks(fields, content);
  }

 private:
  Cursor cursor_in(ByteRange range) const { return {file_, clipped(range, file_.size())}; }

  /// 0 at the end of the bytes.
  static uint64_t take_word(FieldList& fields, Cursor& cursor, std::string_view name,
                            Style style = Style::Decimal) {
    if (!cursor.has(8)) return 0;
    if (fields.wants(cursor.next(8)))
      fields.add_number(cursor.next(8), std::string(name), kOrder, style);
    return cursor.read<uint64_t>();
  }

  static void take_array(FieldList& fields, Cursor& cursor, uint64_t count, uint64_t stride,
                         std::string_view name, Style style) {
    const uint64_t size = std::min(count, cursor.remaining() / stride) * stride;
    fields.for_each_element(cursor.next(size), stride, [&](uint64_t index, ByteRange range) {
      fields.add_number(range, fmt::format("{} {}", name, index), kOrder, style);
    });
    cursor.take(std::min(size + padding_to_8(size), cursor.remaining()));
  }

  /// After a faulty item, goes on with the next bucket that begins with a genuine one.
  void find_buckets(Cursor cursor) {
    for (bool is_lost = false; cursor.has(8);) {
      Cursor items = cursor;
      auto left = items.read<uint16_t>();
      if (Cursor first = items; is_lost && !take_genuine_item(first)) {
        cursor.take(1);
        continue;
      }
      buckets_.push_back(cursor.offset());
      cursor = items;
      for (; left > 0 && read_item(items); --left) cursor = items;
      is_lost = left > 0 || cursor.offset() == buckets_.back() + 2;
    }
  }

  bool decode_item(FieldList& fields, Cursor& cursor) const {
    Cursor ahead = cursor;
    const auto item = read_item(ahead);
    fields.begin("item", item ? item->name : "");
    take_word(fields, cursor, "NameRef", Style::Hex);
    const uint64_t name_size = take_word(fields, cursor, "KeyLength");
    const uint64_t data_size = take_word(fields, cursor, "DataLength");
    if (name_size == 0 || !cursor.has(name_size)) return false;
    const std::string_view name = as_text(cursor.take(name_size));
    fields.add(cursor.last(name_size), "Name", excerpt(name));
    for (Cursor records = cursor.split(std::min(data_size, cursor.remaining())); records.has(8);) {
      decode_record(fields, records);
    }
    return item.has_value();
  }

  void decode_record(FieldList& fields, Cursor& cursor) const {
    const uint32_t version = header_.version;
    take_word(fields, cursor, "FuncHash", Style::Hex);
    for (const RecordArraySpec& array : kRecordArrays) {
      if (version < array.since) continue;
      const uint64_t length = RecordArraySpec::has_length(version)
                                  ? take_word(fields, cursor, array.length_name)
                                  : UINT64_MAX;
      take_array(fields, cursor, length, array.stride(version), array.element_label,
                 array.id == CounterArray ? Style::Decimal : Style::Hex);
    }
    if (version < since::kValueData || !cursor.has(8)) return;
    const uint64_t size =
        std::clamp<uint64_t>(Cursor(cursor).read<uint32_t>(), 8, cursor.remaining());
    decode_value_block(fields, cursor.split(size),
                       [](uint64_t name_ref) { return fmt::format("{:#x}", name_ref); });
  }

  static void decode_traces(FieldList& fields, Cursor cursor) {
    const uint64_t traces = take_word(fields, cursor, "NumTraces");
    take_word(fields, cursor, "TraceStreamSize");
    for (uint64_t number = 0; number < traces && cursor.has(8); ++number) {
      fields.begin(fmt::format("trace {}", number));
      take_word(fields, cursor, "Weight");
      take_array(fields, cursor, take_word(fields, cursor, "NumFunctions"), 8, "NameRef",
                 Style::Hex);
    }
  }

  Bytes file_;
  uint64_t base_;
  Header header_;
  std::vector<uint64_t> buckets_;
};

/// The declared end of a section that ends the file, which log text may follow.
uint64_t declared_end(const Header& header, uint64_t start, std::optional<indexed::Field> field) {
  Cursor cursor(header.file, clipped({start, UINT64_MAX}, header.file.size()));
  const uint64_t count = cursor.has(8) ? cursor.read<uint64_t>() : 0;
  if (count > UINT32_MAX || field == MemProfOffset || field == TemporalProfTracesOffset) {
    return std::max<uint64_t>(start + 8, header.file.size());
  }
  return start + (field ? 8 + count + padding_to_8(count) : 16 + 8 * count);
}

}  // namespace

bool map_indexed(ByteMap& map, uint64_t start) {
  const Bytes own = slice_from(map.file(), start);
  const Signature signature = *signature_of(own);
  if (signature.format != Format::Indexed) return false;
  ReadContext ignored;
  const auto header = read_header(own, signature, ignored);
  if (!header) return false;

  const auto decoder = std::make_shared<IndexedDecoder>(map.file(), start, *header);
  const auto add = [&](Section section, uint64_t from, uint64_t to, auto decode) {
    const ByteRange range{start + from, std::max(from, to) - from};
    map.add(name_of(section), range, 0,
            [=](FieldList& fields) { std::invoke(decode, *decoder, fields, range); });
  };
  std::vector<indexed::Field> trailing;
  for (const indexed::Field field : kTrailingSections) {
    if (has_section(field, header->version, header->flags)) trailing.push_back(field);
  }
  const uint64_t table = header->fields[HashOffset];
  add(Section::Header, 0, header_size(header->version), &IndexedDecoder::decode_header);
  add(Section::Summary, header_size(header->version), header->records_start(),
      &IndexedDecoder::decode_summaries);
  add(Section::Records, header->records_start(), table, &IndexedDecoder::decode_buckets);
  add(Section::HashTable, table,
      trailing.empty() ? declared_end(*header, table, std::nullopt) : header->table_end(),
      &IndexedDecoder::decode_table);
  for (auto next = trailing.begin(); next != trailing.end(); ++next) {
    const uint64_t from = header->fields[*next];
    add(Section::Trailing, from,
        next + 1 == trailing.end() ? declared_end(*header, from, *next) : header->fields[next[1]],
        [field = *next](const IndexedDecoder& self, FieldList& fields, ByteRange range) {
          self.decode_trailing(fields, field, range);
        });
  }
  return true;
}

}  // namespace proflens
