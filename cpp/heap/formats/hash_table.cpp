#include "heap/formats/hash_table.hpp"

#include <algorithm>
#include <bit>

namespace proflens::heap {

void read_hash_table(Decoder& in, Decoder table, KeyLength key_length,
                     const std::function<void(uint64_t key, uint64_t size)>& read) {
  const uint64_t table_start = table.offset();
  const auto buckets = table.fixed<uint64_t>();
  auto items = table.fixed<uint64_t>();
  if (!std::has_single_bit(buckets)) table.out_of_range(table_start, "the number of buckets");
  const Bytes offsets = table.need(buckets, 8) ? table.take(8 * buckets) : Bytes();
  if (const Result<> outcome = table.outcome(); !outcome) return in.stop(outcome.error());

  while (items > 0 && in.is_sound()) {
    const uint64_t bucket = in.offset();
    auto left = in.fixed<uint16_t>();
    if (left == 0 || left > items) return in.out_of_range(bucket, "the size of a bucket");
    for (items -= left; left > 0 && in.is_sound(); --left) {
      const uint64_t item = in.offset();
      const auto hash = in.fixed<uint64_t>();
      const uint64_t key_size = key_length == KeyLength::Stated ? in.fixed<uint64_t>() : 8;
      const auto size = in.fixed<uint64_t>();
      const auto key = in.fixed<uint64_t>();
      // A compiler would not find it.
      if (key != hash || key_size != 8 ||
          load<uint64_t>(&offsets[static_cast<size_t>(8 * (hash % buckets))]) != bucket)
        return in.reject(item, "an item is not where its key belongs");
      const uint64_t data = in.offset();
      if (in.need(size, 1)) read(key, size);
      if (in.offset() - data != size) in.reject(item, "an item is not as long as it says");
    }
  }
}

uint64_t append_hash_table(HashItems items, KeyLength key_length, uint64_t offset,
                           std::string& bytes) {
  std::vector<uint64_t> buckets(std::bit_ceil(items.size() * 4 / 3 + 1));
  const auto bucket_of = [&](const HashItems::value_type& item) {
    return static_cast<size_t>(item.first % buckets.size());
  };
  std::ranges::stable_sort(items, {}, bucket_of);
  for (auto item = items.begin(); item != items.end(); ++item) {
    if (uint64_t& start = buckets[bucket_of(*item)]; start == 0) {
      start = offset + bytes.size();
      const auto end = std::ranges::upper_bound(item, items.end(), bucket_of(*item), {}, bucket_of);
      append_fixed(bytes, static_cast<uint16_t>(end - item));
    }
    const auto& [key, data] = *item;
    append_fixed(bytes, key);
    if (key_length == KeyLength::Stated) append_fixed<uint64_t>(bytes, sizeof key);
    append_fixed<uint64_t>(bytes, data.size());
    append_fixed(bytes, key);
    bytes += data;
  }
  bytes.append(static_cast<size_t>(padding_to_8(offset + bytes.size())), '\0');
  const uint64_t table = offset + bytes.size();
  append_fixed<uint64_t>(bytes, buckets.size());
  append_fixed<uint64_t>(bytes, items.size());
  for (const uint64_t start : buckets) append_fixed(bytes, start);
  return table;
}

}  // namespace proflens::heap
