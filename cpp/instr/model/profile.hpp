#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes/bytes.hpp"
#include "base/names/name_table.hpp"
#include "instr/model/flags.hpp"
#include "instr/model/summary.hpp"

namespace proflens {

/// Numbered as in the files.
enum ValueKind : uint8_t { IndirectCall, MemorySize, VTable };
inline constexpr std::array kValueKinds = {IndirectCall, MemorySize, VTable};

/// Whether the values of a kind are NameRefs, with 0 for a target that has no known name.
constexpr bool has_named_values(ValueKind kind) { return kind != MemorySize; }

using SiteCounts = std::array<uint32_t, kValueKinds.size()>;

constexpr uint64_t total_of(const SiteCounts& counts) {
  uint64_t total = 0;
  for (const uint32_t count : counts) total += count;
  return total;
}

struct ValueCount {
  uint64_t value;
  uint64_t count;
  bool operator==(const ValueCount&) const = default;
};

/// The order in which a site's values are written: by falling count, then by value.
inline constexpr auto kWrittenOrder = [](ValueCount a, ValueCount b) {
  return a.count != b.count ? a.count > b.count : a.value < b.value;
};

/// Counter 0 may be a marker instead of a count. Real counts saturate just below the markers.
inline constexpr uint64_t kPseudoHot = UINT64_MAX;
inline constexpr uint64_t kPseudoWarm = UINT64_MAX - 1;
inline constexpr uint64_t kLargestCount = UINT64_MAX - 2;

inline constexpr int kContextSensitiveHashBit = 60;
constexpr bool has_context_sensitive_bit(uint64_t hash) {
  return (hash >> kContextSensitiveHashBit & 1) != 0;
}

/// What most functions lack, kept apart so that a Function stays small.
struct Extras {
  size_t first_bitmap_byte = 0;
  /// The sites of all kinds follow each other, in the order of the kinds.
  size_t first_site = 0;
  uint32_t bitmap_size = 0;
  SiteCounts site_counts{};
};

/// One record. A name can have several, with different hashes.
struct Function {
  uint64_t hash = 0;
  size_t first_counter = 0;
  NameId name = kNoName;
  uint32_t counter_count = 0;
  /// An index into Profile::extras, where 0 stands for none.
  uint32_t extras = 0;
  bool has_uniformity = false;
};

struct Site {
  size_t first_value = 0;
  uint32_t value_count = 0;
};

struct TemporalTrace {
  uint64_t weight = 1;
  std::vector<uint64_t> name_refs;
  auto operator<=>(const TemporalTrace&) const = default;
};

/// Heap profiles are a kind of their own, so it is only found here, and not decoded.
struct MemProfSection {
  uint64_t version;
  ByteRange range;
};

/// A decoded profile of any format, as flat columns that its functions index.
struct Profile {
  uint64_t flags = 0;
  /// Of functions, and of anything else that values and traces refer to.
  NameTable names;
  std::vector<Function> functions;
  std::vector<uint64_t> counters;
  std::vector<Extras> extras{Extras{}};
  std::vector<uint8_t> bitmaps;
  std::vector<Site> sites;
  std::vector<ValueCount> values;

  std::vector<std::string> binary_ids;
  std::vector<NameId> vtable_names;
  std::vector<TemporalTrace> traces;
  /// How many traces the kept ones were chosen from.
  uint64_t trace_stream_size = 0;
  std::optional<MemProfSection> memprof;
  /// As an indexed file stores them: the plain one, then any context-sensitive one.
  std::vector<Summary> stored_summaries;

  bool has(uint64_t flag) const { return (flags & flag) != 0; }
  bool counter_zero_is_entry() const {
    return !has(flags::kIr) || has(flags::kEntryFirst | flags::kEntryOnly);
  }
  /// A front-end hash may have this bit by chance.
  bool is_context_sensitive(const Function& function) const {
    return has(flags::kIr) && has_context_sensitive_bit(function.hash);
  }
  bool is_pseudo(const Function& function) const {
    return counters[function.first_counter] > kLargestCount;
  }
  bool has_uniformity() const;

  std::string_view name_of(const Function& function) const { return names.text(function.name); }
  std::span<const uint64_t> counters_of(const Function& function) const {
    return {counters.data() + function.first_counter, function.counter_count};
  }
  Bytes bitmap_of(const Function& function) const {
    const Extras& more = extras[function.extras];
    return {bitmaps.data() + more.first_bitmap_byte, more.bitmap_size};
  }
  std::span<const Site> sites_of(const Function& function, ValueKind kind) const {
    const Extras& more = extras[function.extras];
    size_t first = more.first_site;
    for (size_t earlier = 0; earlier < kind; ++earlier) first += more.site_counts[earlier];
    return {sites.data() + first, more.site_counts[kind]};
  }
  std::span<const ValueCount> values_of(const Site& site) const {
    return {values.data() + site.first_value, site.value_count};
  }

  /// Appends a function whose counters are the last `counter_count` of `counters`.
  Function& add_function(NameId name, uint64_t hash, uint32_t counter_count) {
    return functions.emplace_back(
        Function{hash, counters.size() - counter_count, name, counter_count});
  }
  void set_bitmap(Function& function, Bytes bitmap);
  /// Gives the function these numbers of sites, all still without values.
  void set_sites(Function& function, const SiteCounts& counts);
  /// The values of one site must be added one after another.
  void add_value(const Function& function, ValueKind kind, uint32_t site, ValueCount value);

 private:
  Extras& own_extras(Function& function);
};

}  // namespace proflens
