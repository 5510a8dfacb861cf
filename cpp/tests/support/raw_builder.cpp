#include "tests/support/raw_builder.hpp"

#include "base/bytes/md5.hpp"

namespace proflens::testing {
namespace {

// Where the sections lay in the program. Counters come before the records, as on Linux, so that
// relative pointers are negative.
constexpr uint64_t kCountersAddress = 0x1000'0000;
constexpr uint64_t kBitmapAddress = 0x2000'0000;
constexpr uint64_t kDataAddress = 0x3000'0000;
constexpr uint64_t kUniformAddress = 0x4000'0000;
constexpr uint64_t kNamesAddress = 0x5000'0000;

class RawBuilder {
 public:
  explicit RawBuilder(const RawProfile& profile)
      : profile_(profile),
        version_(profile.version),
        bytes_((profile.flags >> 60 & 1) != 0),
        temporal_((profile.flags >> 63) != 0),
        value_kinds_(version_ >= 10           ? 3
                     : profile.one_value_kind ? 1
                                              : 2),
        file_{.order = profile.order} {}

  File build() && {
    section("header", [&] { put_header(); });
    const uint64_t id_bytes = section("binary-ids", [&] {
      if (version_ >= 7) put_binary_ids(file_, profile_.binary_ids, !profile_.unpadded);
    });
    set("BinaryIdsSize", id_bytes);
    section("data", [&] { put_records(); });
    pad("PaddingBytesBeforeCounters", 0);

    const uint64_t counter_bytes = section("counters", [&] { put_counters(); });
    set("NumCounters", counter_bytes / (bytes_ ? 1 : 8));
    if (!profile_.unpadded) pad("PaddingBytesAfterCounters", counter_bytes);
    const uint64_t bitmap_bytes = section("bitmap", [&] {
      for (const Record& record : profile_.records) file_.put_bytes(as_text(bitmap_of(record)));
    });
    set("NumBitmapBytes", bitmap_bytes);
    pad("PaddingBytesAfterBitmapBytes", bitmap_bytes);
    set("NumUniformCounters", section("uniform-counters", [&] { put_uniform_counters(); }) / 8);

    set("NamesSize", section("names", [&] { put_names(); }));
    file_.pad_from(file_.at("names").offset);
    put_vtables();
    section("value-data", [&] { put_value_data(); });
    if (profile_.page_size != 0) pad_to_page();
    return std::move(file_);
  }

 private:
  template <typename Put>
  uint64_t section(const std::string& name, Put put) {
    const uint64_t start = file_.size();
    put();
    file_.mark(name, start);
    return file_.size() - start;
  }

  void set(const std::string& field, uint64_t value) {
    if (file_.places.contains(field)) file_.set(file_.at(field), value);
  }

  void pad_to_page() {
    file_.put_zeros((profile_.page_size - file_.size() % profile_.page_size) % profile_.page_size);
  }

  void pad(const std::string& field, uint64_t section_size) {
    if (!file_.places.contains(field)) return;
    const uint64_t start = file_.size();
    if (profile_.page_size != 0) {
      pad_to_page();
    } else {
      file_.pad_from(start - section_size);
    }
    set(field, file_.size() - start);
  }

  /// How the record at `position` in its section, or the header for 0, refers to an address.
  uint64_t pointer_to(uint64_t address, uint64_t position = 0) const {
    constexpr uint64_t kHighLoadAddress = 0x5555'0000'0000;
    if (version_ < 8 && !profile_.early_relative_pointers) {
      return address + (profile_.pointer_size == 8 ? kHighLoadAddress : 0);
    }
    const uint64_t distance = address - (kDataAddress + position);
    return profile_.windows || profile_.pointer_size == 4 ? distance & UINT32_MAX : distance;
  }

  Bytes bitmap_of(const Record& record) const {
    return version_ >= 9 ? Bytes(record.bitmap) : Bytes();
  }

  uint64_t counter_slots(const Record& record) const {
    return record.counters.size() + (!temporal_ ? 0 : bytes_ ? 8 : 1);
  }

  void put_header() {
    const auto field = [&](uint32_t since, const char* name, uint64_t value = 0) {
      if (version_ >= since) file_.put(value, 8, name);
    };
    const bool has_records = !profile_.correlated;
    field(0, "Magic", profile_.pointer_size == 8 ? 0xff6c70726f667281 : 0xff6c70726f665281);
    field(0, "Version", profile_.flags | version_);
    field(7, "BinaryIdsSize");
    field(0, "NumData", has_records ? profile_.records.size() : 0);
    field(5, "PaddingBytesBeforeCounters");
    field(0, "NumCounters");
    field(5, "PaddingBytesAfterCounters");
    field(9, "NumBitmapBytes");
    field(9, "PaddingBytesAfterBitmapBytes");
    field(11, "NumUniformCounters");
    field(11, "PaddingBytesAfterUniformCounters");
    field(11, "UniformCountersDelta", pointer_to(kUniformAddress));
    field(0, "NamesSize");
    field(0, "CountersDelta", has_records ? pointer_to(kCountersAddress) : 0);
    field(9, "BitmapDelta", pointer_to(kBitmapAddress));
    field(0, "NamesDelta", has_records ? kNamesAddress : 0);
    field(10, "NumVTables", profile_.vtables.size());
    field(10, "VNamesSize");
    field(0, "ValueKindLast", value_kinds_ - 1);
  }

  void put_records() {
    if (profile_.correlated) return;
    const uint64_t section_start = file_.size();
    const uint64_t width = profile_.pointer_size;
    uint64_t counters = kCountersAddress + (profile_.windows ? 1 : 0);
    uint64_t uniform = kUniformAddress;
    uint64_t bitmap = kBitmapAddress;
    for (const Record& record : profile_.records) {
      const uint64_t start = file_.size();
      const uint64_t position = start - section_start;
      const auto field = [&](uint32_t since, const char* name, uint64_t size, uint64_t value) {
        if (version_ < since) return;
        while ((file_.size() - start) % size != 0) file_.put_zeros(1);
        file_.put(value, size, record.name + "." + name);
      };
      field(0, "NameRef", 8, name_ref_of(record.name));
      field(0, "FuncHash", 8, record.hash);
      field(0, "CounterPtr", width, pointer_to(counters, position));
      field(11, "UniformCounterPtr", width,
            record.uniform_counters.empty() ? 0 : pointer_to(uniform, position));
      field(9, "BitmapPtr", width, record.bitmap.empty() ? 0 : pointer_to(bitmap, position));
      field(0, "FunctionPointer", width, record.address);
      field(0, "Values", width, 0);
      field(0, "NumCounters", 4, counter_slots(record));
      field(0, "NumCallSites", 2, record.calls.size());
      // With one kind these bytes are padding, which a reader must not take for a number.
      field(0, "NumSizeSites", 2, value_kinds_ > 1 ? record.sizes.size() : 0xaaaa);
      field(10, "NumVTableSites", 2, record.vtables.size());
      field(11, "OffloadDeviceWaveSize", 2, record.uniform_counters.empty() ? 0 : 64);
      field(9, "NumBitmapBytes", 4, record.bitmap.size());
      file_.pad_from(start);
      file_.mark(record.name + ".record", start);
      counters += counter_slots(record) * (bytes_ ? 1 : 8);
      uniform += 8 * record.uniform_counters.size();
      bitmap += record.bitmap.size();
    }
  }

  void put_counters() {
    if (profile_.windows) file_.put_zeros(1);
    for (const Record& record : profile_.records) {
      section(record.name + ".counters", [&] {
        if (temporal_) file_.put(record.timestamp, 8);
        for (const uint64_t count : record.counters) {
          file_.put(!bytes_ ? count : count > 0 ? 0 : 0xff, bytes_ ? 1 : 8);
        }
      });
    }
    if (profile_.windows) file_.put_zeros(7);
  }

  void put_uniform_counters() {
    if (version_ < 11) return;
    for (const Record& record : profile_.records) {
      for (const uint64_t count : record.uniform_counters) file_.put(count, 8);
    }
  }

  void put_names() {
    if (profile_.correlated) return;
    std::vector<std::string> names;
    names.reserve(profile_.records.size());
    for (const Record& record : profile_.records) names.push_back(record.name);
    if (profile_.windows) file_.put_zeros(3);
    file_.put_bytes(profile_.names_section.value_or(name_block(names, profile_.compress_names)));
  }

  void put_vtables() {
    std::vector<std::string> names;
    section("vtables", [&] {
      if (version_ < 10) return;
      for (const VTableRecord& vtable : profile_.vtables) {
        const uint64_t start = file_.size();
        file_.put(name_ref_of(vtable.name), 8);
        file_.put(vtable.address, profile_.pointer_size);
        file_.put(vtable.size, 4);
        file_.pad_from(start);
        names.push_back(vtable.name);
      }
    });
    file_.put_bytes(name_block(names, profile_.compress_names), "vtable-names");
    set("VNamesSize", file_.at("vtable-names").length);
    file_.pad_from(file_.at("vtable-names").offset);
  }

  void put_value_data() {
    if (!profile_.value_data || profile_.correlated) return;
    for (Record record : profile_.records) {
      if (value_kinds_ < 2) record.sizes.clear();
      if (value_kinds_ < 3) record.vtables.clear();
      if (record.calls.empty() && record.sizes.empty() && record.vtables.empty()) continue;
      put_value_block(file_, record);
    }
  }

  const RawProfile& profile_;
  uint32_t version_;
  bool bytes_;
  bool temporal_;
  uint64_t value_kinds_;
  File file_;
};

}  // namespace

File build(const RawProfile& profile) { return RawBuilder(profile).build(); }

}  // namespace proflens::testing
