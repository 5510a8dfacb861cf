#include "instr/formats/indexed/writer.hpp"

#include <array>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "instr/formats/indexed/bucket_order.hpp"
#include "instr/formats/name_block.hpp"
#include "instr/formats/signature.hpp"
#include "instr/formats/value_block.hpp"
#include "instr/model/name_order.hpp"

namespace proflens::indexed {
namespace {

/// Takes the place of a sink where room was made beforehand.
struct MemoryWriter {
  uint8_t* next;

  void write(Bytes bytes) { next = std::ranges::copy(bytes, next).out; }
  template <typename T>
  void put(T value) {
    std::memcpy(next, &value, sizeof value);
    next += sizeof value;
  }
};

template <typename T>
void put_array(std::span<const T> elements, auto& out) {
  out.write({reinterpret_cast<const uint8_t*>(elements.data()), elements.size_bytes()});
}

void put_words(std::initializer_list<uint64_t> words, auto& out) {
  for (const uint64_t word : words) out.put(word);
}

void pad(uint64_t size, auto& out) {
  constexpr std::array<uint8_t, 8> kZeros{};
  out.write(Bytes(kZeros).first(static_cast<size_t>(padding_to_8(size))));
}

void put_sized(Bytes bytes, auto& out) {
  out.put(uint64_t{bytes.size()});
  out.write(bytes);
  pad(bytes.size(), out);
}

uint64_t value_block_size(const Profile& profile, const Function& function) {
  uint64_t size = kValueBlockHeaderBytes;
  if (function.extras == 0) return size;
  for (const ValueKind kind : kValueKinds) {
    const auto sites = profile.sites_of(function, kind);
    size += bare_kind_size(sites.size());
    for (const Site& site : sites) size += kValuePairBytes * site.value_count;
  }
  return size;
}

void write_value_block(const Profile& profile, const Function& function, MemoryWriter& out) {
  if (function.extras == 0) return out.put(kValueBlockHeaderBytes);
  const SiteCounts& site_counts = profile.extras[function.extras].site_counts;
  const uint64_t kinds = site_counts.size() - std::ranges::count(site_counts, 0U);
  out.put(value_block_size(profile, function) | kinds << 32);
  for (const ValueKind kind : kValueKinds) {
    if (site_counts[kind] == 0) continue;
    const auto sites = profile.sites_of(function, kind);
    out.put(uint64_t{kind} | uint64_t{sites.size()} << 32);
    for (const Site& site : sites) out.put(static_cast<uint8_t>(site.value_count));
    pad(sites.size(), out);
    for (const Site& site : sites) put_array(profile.values_of(site), out);
  }
}

uint64_t record_size(const Profile& profile, const Function& function, uint32_t version) {
  const uint64_t bitmap = profile.extras[function.extras].bitmap_size * bitmap_stride(version);
  uint64_t size = 16 + 8 * uint64_t{function.counter_count} + value_block_size(profile, function);
  if (version >= since::kBitmaps) size += 8 + bitmap + padding_to_8(bitmap);
  return version >= since::kUniformity ? size + 8 : size;
}

void write_record(const Profile& profile, const Function& function, uint32_t version,
                  MemoryWriter& out) {
  put_words({function.hash, function.counter_count}, out);
  put_array(profile.counters_of(function), out);
  const Bytes bitmap = profile.bitmap_of(function);
  if (bitmap_stride(version) == 1) {
    put_sized(bitmap, out);
  } else if (version >= since::kBitmaps) {
    out.put(uint64_t{bitmap.size()});
    for (const uint8_t byte : bitmap) out.put(uint64_t{byte});
  }
  if (version >= since::kUniformity) out.put(uint64_t{0});
  write_value_block(profile, function, out);
}

uint64_t data_size(const Profile& profile, std::span<const Function> records, uint32_t version) {
  uint64_t size = 0;
  for (const Function& function : records) size += record_size(profile, function, version);
  return size;
}

void write_item(const Profile& profile, std::span<const Function> records, uint32_t version,
                MemoryWriter& out) {
  const std::string_view name = profile.name_of(records[0]);
  put_words({profile.names.ref(records[0].name), name.size(), data_size(profile, records, version)},
            out);
  out.write(as_bytes(name));
  for (const Function& function : records) write_record(profile, function, version, out);
}

/// Every item, encoded and grouped by slice. The profile is read once from front to back: fetching
/// each function when its bucket comes up would cost several cache misses apiece.
class EncodedItems {
 public:
  EncodedItems(const Profile& profile, const BucketOrder& order, uint32_t version,
               const Threads& threads)
      : slices_(order.slice_count()) {
    const size_t parts = threads.count();
    const auto items_of = [&](size_t part) {
      const size_t most = order.items().size() / parts + 1;
      return order.items() | std::views::drop(part * most) | std::views::take(most);
    };
    // For each part of the items: its size in each slice, and then where it goes on there.
    std::vector places(parts, std::vector<size_t>(order.slice_count()));
    const auto measure = [&](size_t part, size_t) {
      for (const BucketItem item : items_of(part)) {
        const auto records = records_from(profile, item.function);
        places[part][order.slice_of(item)] +=
            static_cast<size_t>(kItemHeaderBytes + profile.name_of(records[0]).size() +
                                data_size(profile, records, version));
      }
    };
    threads.share(parts, measure, {});
    for (size_t slice = 0; slice < slices_.size(); ++slice) {
      size_t end = 0;
      for (std::vector<size_t>& place : places) end += std::exchange(place[slice], end);
      slices_[slice] = {std::make_unique_for_overwrite<uint8_t[]>(end), end};
      size_ += end;
    }

    const auto encode = [&](size_t part, size_t) {
      for (const BucketItem item : items_of(part)) {
        size_t& place = places[part][order.slice_of(item)];
        uint8_t* const bytes = slices_[order.slice_of(item)].bytes.get();
        MemoryWriter out{bytes + place};
        write_item(profile, records_from(profile, item.function), version, out);
        place = out.next - bytes;
      }
    };
    threads.share(parts, encode, {});
  }

  uint64_t size() const { return size_; }
  size_t size_of(size_t slice) const { return slices_[slice].size; }

  /// The bytes and the name of each item of a slice.
  void list(size_t slice, std::vector<Bytes>& items, std::vector<std::string_view>& names) const {
    constexpr size_t kLookAhead = 2048;
    items.clear();
    names.clear();
    const auto& [bytes, size] = slices_[slice];
    for (size_t at = 0; at < size; at += items.back().size()) {
      const uint8_t* const item = bytes.get() + at;
      for (const size_t ahead : {kLookAhead, kLookAhead + 64, kLookAhead + 128}) {
        __builtin_prefetch(bytes.get() + std::min(at + ahead, size));
      }
      const auto name_size = static_cast<size_t>(load<uint64_t>(item + 8));
      names.push_back(as_text({item + kItemHeaderBytes, name_size}));
      items.emplace_back(item, kItemHeaderBytes + name_size + load<uint64_t>(item + 16));
    }
  }

 private:
  /// A block for each, since small blocks fit into the memory that reading has freed.
  struct Slice {
    std::unique_ptr<uint8_t[]> bytes;
    size_t size = 0;
  };

  std::vector<Slice> slices_;
  uint64_t size_ = 0;
};

/// The buckets of one slice, as they stand in the file.
class SliceOfBuckets {
 public:
  struct Start {
    size_t bucket;
    size_t offset;
  };

  void fill(const EncodedItems& encoded, const BucketOrder& order, size_t slice) {
    encoded.list(slice, items_, names_);
    const std::vector<uint32_t> arranged = order.arrange(slice, names_);
    const auto bucket_at = [&](size_t at) {
      return static_cast<size_t>(order.bucket_of(order.slice(slice)[arranged[at]]));
    };
    room_.resize(std::max(room_.size(), encoded.size_of(slice) + 2 * arranged.size()));
    starts_.clear();
    MemoryWriter out{room_.data()};
    for (size_t first = 0, end = 0; first < arranged.size(); first = end) {
      while (end < arranged.size() && bucket_at(end) == bucket_at(first)) ++end;
      starts_.push_back({bucket_at(first), static_cast<size_t>(out.next - room_.data())});
      out.put(static_cast<uint16_t>(end - first));
      for (size_t at = first; at < end; ++at) out.write(items_[arranged[at]]);
    }
    bytes_ = {room_.data(), out.next};
  }

  Bytes bytes() const { return bytes_; }
  std::span<const Start> starts() const { return starts_; }

 private:
  std::vector<Bytes> items_;
  std::vector<std::string_view> names_;
  std::vector<uint8_t> room_;
  Bytes bytes_;
  std::vector<Start> starts_;
};

/// The buckets, which start at `offset` of the file, and the table of them.
void write_hash_table(const EncodedItems& encoded, const BucketOrder& order, uint64_t offset,
                      Sink& out, const Threads& threads) {
  std::vector<SliceOfBuckets> slices(threads.count());
  std::vector<uint64_t> offsets(static_cast<size_t>(order.bucket_count()));
  const auto fill = [&](size_t slice, size_t thread) {
    slices[thread].fill(encoded, order, slice);
  };
  threads.share(order.slice_count(), fill, [&](size_t, size_t thread) {
    for (const auto start : slices[thread].starts()) offsets[start.bucket] = offset + start.offset;
    out.write(slices[thread].bytes());
    offset += slices[thread].bytes().size();
  });
  pad(offset, out);
  put_words({offsets.size(), order.items().size()}, out);
  put_array<uint64_t>(offsets, out);
}

void write_summaries(const Profile& profile, Sink& out) {
  // LLVM parts them by this bit in front-end profiles too, where a hash has it by chance.
  std::array<SummaryBuilder, 2> builders;
  for (const Function& function : profile.functions) {
    builders[function.hash >> kContextSensitiveHashBit & 1].add(profile.counters_of(function));
  }
  for (size_t i = 0; i < (profile.has(flags::kContextSensitive) ? 2 : 1); ++i) {
    const Summary summary = builders[i].finish();
    put_words({kSummaryFields, summary.cutoffs.size(), summary.functions, summary.counters,
               summary.max_first_count, summary.max_count, summary.max_internal_count,
               summary.total_count},
              out);
    put_array<CutoffEntry>(summary.cutoffs, out);
  }
}

void write_trailing_section(const Profile& profile, Field field, Sink& out) {
  if (field == BinaryIdOffset) {
    const auto write_ids = [&](Sink& ids) {
      for (const std::string& id : profile.binary_ids) put_sized(as_bytes(id), ids);
    };
    put_sized(as_bytes(collect(write_ids)), out);
  } else if (field == VTableNamesOffset) {
    std::string joined;
    for (const NameId name : profile.vtable_names) {
      if (!joined.empty()) joined += kNameSeparator;
      joined += profile.names.text(name);
    }
    // Not compressed: two builds of zlib need not give the same bytes.
    put_sized(as_bytes(joined.empty() ? "" : plain_name_block(joined)), out);
  } else {
    put_words({profile.traces.size(), profile.trace_stream_size}, out);
    for (const TemporalTrace& trace : profile.traces) {
      put_words({trace.weight, trace.name_refs.size()}, out);
      put_array<uint64_t>(trace.name_refs, out);
    }
  }
}

}  // namespace

void write(const Profile& profile, uint32_t version, Sink& out, const Threads& lent,
           const MemProfWriter& memprof) {
  const Threads& threads = lent.for_functions(profile.functions.size());
  std::optional<BucketOrder> laid_out;
  std::string summaries;
  threads.both([&] { laid_out.emplace(profile); },
               [&] { summaries = collect([&](Sink& sink) { write_summaries(profile, sink); }); });
  const BucketOrder& order = *laid_out;
  const EncodedItems encoded(profile, order, version, threads);
  const uint64_t buckets_start = header_size(version) + summaries.size();
  const uint64_t buckets_end = buckets_start + 2 * order.filled_buckets() + encoded.size();

  std::array<uint64_t, kFields.size()> fields{};
  fields[HashOffset] = buckets_end + padding_to_8(buckets_end);
  const uint64_t trailing_start = fields[HashOffset] + 16 + 8 * order.bucket_count();
  std::string trailing;
  for (const Field field : kTrailingSections) {
    if (!has_section(field, version, profile.flags)) continue;
    fields[field] = trailing_start + trailing.size();
    trailing += field == MemProfOffset
                    ? memprof(fields[field])
                    : collect([&](Sink& sink) { write_trailing_section(profile, field, sink); });
  }

  put_words({kIndexedMagic, version | profile.flags}, out);
  for (size_t field = 0; field < kFields.size(); ++field) {
    if (kFields[field].since <= version) out.put(fields[field]);
  }
  out << summaries;
  write_hash_table(encoded, order, buckets_start, out, threads);
  out << trailing;
}

}  // namespace proflens::indexed
