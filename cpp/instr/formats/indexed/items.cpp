#include "instr/formats/indexed/items.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "instr/catalogue/reasons.hpp"
#include "instr/formats/value_block.hpp"

namespace proflens::indexed {
namespace {

Diagnostic overrun(std::string_view field, ByteRange range, uint64_t value, uint64_t room) {
  return field_overrun(field, Section::Records, range, value, room);
}

Result<uint64_t> read_word(Cursor& cursor) {
  if (cursor.has(8)) return cursor.read<uint64_t>();
  return fail(
      overrun("size of the next field", cursor.next(cursor.remaining()), 8, cursor.remaining()));
}

/// A length, then that many elements, padded to 8 bytes.
Result<Bytes> read_array(Cursor& cursor, std::string_view field, uint64_t stride) {
  const uint64_t length = TRY(read_word(cursor));
  const uint64_t room = std::min<uint64_t>(cursor.remaining() / 8 * 8 / stride, UINT32_MAX);
  if (length > room) return fail(overrun(field, cursor.last(8), length, room));
  const Bytes elements = cursor.take(length * stride);
  cursor.take(padding_to_8(elements.size()));
  return elements;
}

using RecordArrays = std::array<Bytes, kRecordArrays.size()>;

/// Those that the version lacks stay empty.
Result<> read_arrays(Cursor& cursor, uint32_t version, RecordArrays& arrays) {
  for (const RecordArraySpec& array : kRecordArrays) {
    if (version < array.since) continue;
    arrays[array.id] = RecordArraySpec::has_length(version)
                           ? TRY(read_array(cursor, array.length_label, array.stride(version)))
                           : cursor.take(cursor.remaining() / 8 * 8);
    if (array.id == CounterArray && arrays[CounterArray].empty()) {
      return fail(Diagnostic(InstrReason::ZeroCounters).at(Section::Records, cursor.last(8)));
    }
  }
  return {};
}

std::vector<uint8_t> bitmap_in(Bytes stored, uint32_t version) {
  const auto stride = static_cast<size_t>(bitmap_stride(version));
  std::vector<uint8_t> bitmap(stored.size() / stride);
  for (size_t i = 0; i < bitmap.size(); ++i) bitmap[i] = stored[stride * i];
  return bitmap;
}

Result<> read_record(Cursor& cursor, uint32_t version, NameId name, Profile& profile) {
  const uint64_t hash = TRY(read_word(cursor));
  RecordArrays arrays;
  TRY(read_arrays(cursor, version, arrays));
  const Bytes counters = arrays[CounterArray];
  for (size_t at = 0; at < counters.size(); at += 8) {
    profile.counters.push_back(load<uint64_t>(&counters[at]));
  }
  Function& function = profile.add_function(name, hash, static_cast<uint32_t>(counters.size() / 8));
  profile.set_bitmap(function, bitmap_in(arrays[BitmapArray], version));
  function.has_uniformity = !arrays[UniformityArray].empty();
  if (version >= since::kValueData) {
    const ValueBlock block = TRY(ValueBlock::read(cursor, Section::Records));
    profile.set_sites(function, block.site_counts());
    block.for_each_value([&](ValueKind kind, uint32_t site, ValueCount value) {
      profile.add_value(function, kind, site, value);
    });
  }
  return {};
}

}  // namespace

Result<Item> read_item(Cursor& cursor) {
  const uint64_t start = cursor.offset();
  const uint64_t name_ref = TRY(read_word(cursor));
  const uint64_t name_size = TRY(read_word(cursor));
  const uint64_t data_size = TRY(read_word(cursor));
  if (name_size == 0) {
    return fail(Diagnostic(InstrReason::EmptyFunctionName).at(Section::Records, {start + 8, 8}));
  }
  if (!cursor.has(name_size)) {
    return fail(overrun("length of a name", {start + 8, 8}, name_size, cursor.remaining()));
  }
  const std::string_view name = as_text(cursor.take(name_size));
  if (data_size == 0) {
    return fail(Diagnostic(InstrReason::EmptyProfileData)
                    .at(Section::Records, {start + 16, 8})
                    .in_function(name));
  }
  if (!cursor.has(data_size)) {
    return fail(overrun("length of the records", {start + 16, 8}, data_size, cursor.remaining())
                    .in_function(name));
  }
  const Cursor records = cursor.split(data_size);
  return Item{{start, cursor.offset() - start}, name_ref, name, records};
}

std::optional<Item> take_genuine_item(Cursor& cursor) {
  Cursor ahead = cursor;
  if (!ahead.has(kItemHeaderBytes)) return std::nullopt;
  const auto name_ref = ahead.read<uint64_t>();
  const auto name_size = ahead.read<uint64_t>();
  ahead.take(8);
  if (name_size == 0 || !ahead.has(name_size)) return std::nullopt;
  const std::string_view name = as_text(ahead.take(name_size));
  if (name.contains('\0') || name_ref_of(name) != name_ref) return std::nullopt;
  const auto item = read_item(cursor);
  return item ? std::optional(*item) : std::nullopt;
}

Result<> read_records(const Item& item, uint32_t version, Profile& profile) {
  const NameId name = profile.names.intern(item.name, item.name_ref);
  for (Cursor cursor = item.records; !cursor.at_end();) {
    auto record = read_record(cursor, version, name, profile);
    if (!record) return fail(std::move(record.error()).in_function(item.name));
  }
  return {};
}

}  // namespace proflens::indexed
