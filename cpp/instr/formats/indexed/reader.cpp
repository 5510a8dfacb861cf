#include "instr/formats/indexed/reader.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "instr/catalogue/reasons.hpp"
#include "instr/formats/indexed/items.hpp"
#include "instr/formats/indexed/summary_check.hpp"
#include "instr/formats/indexed/trailing.hpp"

namespace proflens::indexed {
namespace {

struct HashTable {
  uint64_t buckets;
  uint64_t entries;
  /// The file offset of each bucket, or 0 for an empty one.
  ByteRange offsets;
};

Result<HashTable> read_hash_table(const Header& header) {
  const uint64_t start = header.fields[HashOffset];
  if (start > header.file.size()) return fail(header.cut(Section::Records, start));
  Cursor cursor = header.cursor_from(start);
  TRY(header.require(cursor, Section::HashTable, 2, 8));
  const uint64_t buckets =
      TRY(header.read_count(cursor, Section::HashTable, "number of buckets", 8));
  if (!std::has_single_bit(buckets)) {
    return fail(Diagnostic(InstrReason::BucketCountInvalid)
                    .at(Section::HashTable, cursor.last(8))
                    .with("value", buckets));
  }
  const auto entries = cursor.read<uint64_t>();
  TRY(header.require(cursor, Section::HashTable, buckets, 8));
  return HashTable{buckets, entries, cursor.next(8 * buckets)};
}

/// A compiler finds functions through the table, so a name that it misses is as good as lost.
Result<> check_reachable(const Header& header, const HashTable& table, const Item& item,
                         uint64_t bucket_start) {
  const uint64_t bucket = item.name_ref & (table.buckets - 1);
  const ByteRange slot{table.offsets.offset + 8 * bucket, 8};
  const auto stored = load<uint64_t>(slice(header.file, slot).data());
  if (stored == bucket_start) return {};
  return fail(Diagnostic(InstrReason::BucketMisplaced)
                  .at(Section::HashTable, slot)
                  .with("bucket", bucket)
                  .beyond(stored, bucket_start)
                  .in_function(item.name));
}

/// Takes items in batches, since their names are hashed side by side.
class ItemReader {
 public:
  ItemReader(const Header& header, const HashTable& table, Profile& profile)
      : header_(header), table_(table), profile_(profile) {}

  Result<> add(const Item& item, uint64_t bucket_start) {
    constexpr size_t kBatch = 256;
    profile_.names.prefetch(item.name_ref);
    batch_.emplace_back(item, bucket_start);
    names_.push_back(item.name);
    return batch_.size() < kBatch ? Result<>() : flush();
  }

  Result<> flush() {
    refs_.resize(names_.size());
    name_refs_of(names_, refs_);
    for (size_t i = 0; i < batch_.size(); ++i) {
      const auto& [item, bucket_start] = batch_[i];
      if (refs_[i] != item.name_ref) {
        return fail(
            Diagnostic(InstrReason::NameHashDiffers)
                .at(Section::Records, {item.range.offset, kItemHeaderBytes + item.name.size()})
                .in_function(item.name));
      }
      TRY(check_reachable(header_, table_, item, bucket_start));
      TRY(read_records(item, header_.version, profile_));
    }
    batch_.clear();
    names_.clear();
    return {};
  }

 private:
  const Header& header_;
  const HashTable& table_;
  Profile& profile_;
  std::vector<std::pair<Item, uint64_t>> batch_;
  std::vector<std::string_view> names_;
  std::vector<uint64_t> refs_;
};

Result<> read_buckets(const Header& header, const HashTable& table, Cursor cursor,
                      Profile& profile) {
  const auto plausible = static_cast<size_t>(std::min(table.entries, cursor.remaining() / 48));
  profile.names.reserve(plausible);
  profile.functions.reserve(plausible);
  ItemReader items(header, table, profile);
  uint64_t entries = 0;
  // Fewer than 8 bytes are the padding before the table.
  while (cursor.has(8)) {
    const uint64_t bucket_start = cursor.offset();
    const auto size = cursor.read<uint16_t>();
    for (uint16_t i = 0; i < size; ++i, ++entries) {
      auto item = read_item(cursor);
      if (!item) {
        TRY(items.flush());  // An earlier fault is the likelier cause.
        return fail(std::move(item.error()));
      }
      TRY(items.add(*item, bucket_start));
    }
  }
  TRY(items.flush());
  if (entries == table.entries) return {};
  return fail(Diagnostic(InstrReason::EntryCountDiffers)
                  .at(Section::HashTable, {header.fields[HashOffset] + 8, 8})
                  .beyond(table.entries, entries));
}

}  // namespace

Result<> read(Bytes file, const Signature& signature, ReadContext& context, Profile& profile) {
  const Header header = TRY(read_header(file, signature, context));
  profile.flags = header.flags;
  const uint64_t start = TRY(read_summaries(header, profile.stored_summaries));
  TRY(header.check_follows(HashOffset, start));
  const HashTable table = TRY(read_hash_table(header));
  TRY(read_buckets(header, table, Cursor(file, {start, header.fields[HashOffset] - start}),
                   profile));
  TRY(read_trailing_sections(header, table.offsets.end(), profile));
  return check_summaries(header, profile);
}

}  // namespace proflens::indexed
