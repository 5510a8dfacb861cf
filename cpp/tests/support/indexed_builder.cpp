#include "tests/support/indexed_builder.hpp"

#include <algorithm>

#include "base/bytes/md5.hpp"

namespace proflens::testing {
namespace {

bool has_bit(const IndexedProfile& profile, unsigned bit) {
  return (profile.flags >> bit & 1) != 0;
}

void put_header(File& file, const IndexedProfile& profile) {
  file.put(0x8169666f72706cff, 8, "Magic");
  file.put(profile.flags | profile.version, 8, "Version");
  for (const char* field : {"Unused", "HashType", "HashOffset"}) file.put(0, 8, field);
  if (profile.version >= 8) file.put(0, 8, "MemProfOffset");
  if (profile.version >= 9) file.put(0, 8, "BinaryIdOffset");
  if (profile.version >= 10) file.put(0, 8, "TemporalProfTracesOffset");
  if (profile.version >= 12) file.put(0, 8, "VTableNamesOffset");
  file.mark("header", 0);
}

void put_summary(File& file, const Summary& summary) {
  file.put(6, 8, "NumSummaryFields");
  file.put(summary.cutoffs.size(), 8, "NumCutoffEntries");
  for (const uint64_t field :
       {summary.functions, summary.counters, summary.max_first_count, summary.max_count,
        summary.max_internal_count, summary.total_count}) {
    file.put(field, 8);
  }
  for (const CutoffEntry& entry : summary.cutoffs) {
    for (const uint64_t field : {entry.cutoff, entry.min_count, entry.counters}) file.put(field, 8);
  }
}

void put_uniformity(File& file, const Record& record) {
  std::string bits((record.uniform_counters.size() + 7) / 8, '\xff');
  for (size_t i = 0; i < record.uniform_counters.size(); ++i) {
    if (10 * record.uniform_counters[i] >= 9 * record.counters[i]) continue;
    bits[i / 8] = static_cast<char>(bits[i / 8] & ~(1 << i % 8));
  }
  file.put(bits.size(), 8, record.name + ".NumUniformityBytes");
  file.put_bytes(bits);
  file.pad_from(file.size() - bits.size());
}

void put_record(File& file, Record record, uint32_t version) {
  const uint64_t start = file.size();
  file.put(record.hash, 8);
  if (version >= 2) file.put(record.counters.size(), 8, record.name + ".NumCounters");
  for (const uint64_t count : record.counters) file.put(count, 8);
  if (version >= 11) {
    file.put(record.bitmap.size(), 8, record.name + ".NumBitmapBytes");
    for (const uint8_t byte : record.bitmap) file.put(byte, version >= 14 ? 1 : 8);
    file.pad_from(start);
  }
  if (version >= 14) put_uniformity(file, record);
  if (version < 12) record.vtables.clear();
  if (version >= 3) put_value_block(file, record);
}

void put_item(File& file, const IndexedProfile& profile, const std::string& name) {
  file.put(name_ref_of(name), 8, name + ".NameRef");
  file.put(name.size(), 8, name + ".KeyLength");
  file.put(0, 8, name + ".DataLength");
  file.put_bytes(name, name + ".name");
  const uint64_t start = file.size();
  for (const Record& record : profile.records) {
    if (record.name == name) put_record(file, record, profile.version);
  }
  file.set(file.at(name + ".DataLength"), file.size() - start);
}

void put_hash_table(File& file, const IndexedProfile& profile) {
  std::vector<std::vector<std::string>> buckets(profile.buckets);
  for (const Record& record : profile.records) {
    auto& names = buckets[name_ref_of(record.name) % buckets.size()];
    if (std::ranges::find(names, record.name) == names.end()) names.push_back(record.name);
  }
  const uint64_t start = file.size();
  std::vector<uint64_t> offsets;
  uint64_t entries = 0;
  for (const auto& names : buckets) {
    offsets.push_back(names.empty() ? 0 : file.size());
    if (!names.empty()) file.put(names.size(), 2, "BucketSize");
    for (const std::string& name : names) put_item(file, profile, name);
    entries += names.size();
  }
  file.pad_from(0);
  file.mark("records", start);

  const uint64_t table = file.size();
  file.set(file.at("HashOffset"), table);
  file.put(buckets.size(), 8, "NumBuckets");
  file.put(entries, 8, "NumEntries");
  for (const uint64_t offset : offsets) file.put(offset, 8, "bucket");
  file.mark("hash-table", table);
}

void put_trailing_sections(File& file, const IndexedProfile& profile) {
  const auto section = [&](const char* name, const char* field, auto put) {
    const uint64_t start = file.size();
    file.set(file.at(field), start);
    put(start);
    file.mark(name, start);
  };
  if (profile.version >= 8 && has_bit(profile, 62)) {
    section("memprof", "MemProfOffset", [&](uint64_t start) {
      // Version 0 has no version word, and begins with the offset of its table.
      file.put(profile.memprof_version != 0 ? profile.memprof_version : start + 32, 8);
      file.put_bytes(std::string(profile.memprof_size - 8, '\x5a'));
    });
  }
  if (profile.version >= 9) {
    section("binary-ids", "BinaryIdOffset", [&](uint64_t start) {
      file.put(0, 8, "BinaryIdsSize");
      put_binary_ids(file, profile.binary_ids, true);
      file.set({start, 8}, file.size() - start - 8);
    });
  }
  if (profile.version >= 12) {
    section("vtable-names", "VTableNamesOffset", [&](uint64_t start) {
      const std::string block = name_block(profile.vtable_names, true);
      file.put(block.size(), 8);
      file.put_bytes(block);
      file.pad_from(start);
    });
  }
  if (profile.version >= 10 && has_bit(profile, 63)) {
    section("traces", "TemporalProfTracesOffset", [&](uint64_t) {
      file.put(profile.traces.size(), 8, "NumTraces");
      file.put(profile.trace_stream_size, 8);
      for (const TemporalTrace& trace : profile.traces) {
        file.put(trace.weight, 8);
        file.put(trace.name_refs.size(), 8, "TraceLength");
        for (const uint64_t ref : trace.name_refs) file.put(ref, 8);
      }
    });
  }
}

}  // namespace

File build(const IndexedProfile& profile) {
  File file;
  put_header(file, profile);
  if (profile.version >= 4) {
    put_summary(file, profile.summary);
    if (has_bit(profile, 57)) put_summary(file, profile.context_sensitive_summary);
  }
  file.mark("summary", file.at("header").end());
  put_hash_table(file, profile);
  put_trailing_sections(file, profile);
  file.mark("trailing", file.at("hash-table").end());
  return file;
}

}  // namespace proflens::testing
