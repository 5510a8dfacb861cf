#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "instr/merge/options.hpp"
#include "instr/merge/respelling.hpp"
#include "instr/merge/translation_units.hpp"
#include "instr/merge/value_table.hpp"
#include "instr/model/profile.hpp"

namespace proflens {

/// What two records must share to be added.
struct Shape {
  uint32_t counters = 0;
  uint32_t bitmap_size = 0;
  SiteCounts sites{};
  bool is_pseudo = false;
  auto operator<=>(const Shape&) const = default;
};

Shape shape_of(const Profile& profile, const Function& function);

/// For some records, their own shape with a bitmap or sites that they lack.
using WiderShapes = std::map<RecordId, Shape>;

/// Hashes that one name has in one input, with the first input in which it has just those.
using HashSets = std::map<std::vector<uint64_t>, InputId>;

/// The running sums of a merge. Records that cannot be added to each other are all kept, and the
/// choice between them is made at the end, so that the order of the inputs has no say in it.
class RecordStore {
 public:
  NameTable& names() { return sums_.names; }
  const Profile& sums() const { return sums_; }
  ValueTable& values() { return values_; }
  TranslationUnits& units() { return units_; }
  const TranslationUnits& units() const { return units_; }

  void reserve(size_t records, size_t counters, size_t sites);

  /// A new record has counts of 0.
  RecordId find_or_add(NameId name, uint64_t hash, const Shape& shape) {
    if (name >= first_records_.size()) first_records_.resize(sums_.names.size(), kNoRecord);
    RecordId& first = first_records_[name];
    if (first == kNoRecord) return first = add(name, hash, shape);
    const Function& function = sums_.functions[first];
    if (function.hash == hash && shape_of(sums_, function) == shape) return first;
    return find_or_add_further(name, hash, shape);
  }

  /// Adds `count_at(i)` to each counter of a record that has no pseudo count.
  template <typename CountAt>
  void add_counters(RecordId record, uint64_t weight, CountAt count_at) {
    const Function& function = sums_.functions[record];
    uint64_t* const sums = sums_.counters.data() + function.first_counter;
    for (uint32_t i = 0, size = function.counter_count; i < size; ++i) {
      const uint64_t count = weight == 1 ? count_at(i) : saturating_multiply(count_at(i), weight);
      sums[i] = std::min(saturating_add(sums[i], count), kLargestCount);
    }
  }

  void add_bitmap(RecordId record, Bytes bitmap);
  /// The number in the value table of the record's first site of this kind.
  size_t first_site(RecordId record, ValueKind kind) const {
    return sums_.sites_of(sums_.functions[record], kind).data() - sums_.sites.data();
  }

  /// Returns the id that each name has here.
  std::vector<NameId> add_names(const NameTable& names);
  /// Adds the functions of a decoded profile.
  void add_profile(const Profile& profile, InputId input, uint64_t weight);
  /// Tells which records one input has. Later inputs with the very same ones need only be counted.
  void note_input(InputId input, std::span<const RecordId> records);
  void count_inputs(std::span<const RecordId> records, uint32_t inputs);
  /// Into an empty store, all names keep their ids.
  void absorb(const RecordStore& other, const Respelling& respelling = {},
              const WiderShapes& wider = {});

  /// An input that has the record.
  InputId example_input_of(RecordId record) const {
    return example_inputs_[record] & ~(kAmongOtherHashes | kWidened);
  }
  /// Its total. A pseudo count is a marker, and holds no counts.
  uint64_t counts_of(RecordId record) const;
  /// Sorts by hash, and the records of one hash by which is to be kept: that with the most counts.
  void rank(std::span<RecordId> records) const;
  /// How many inputs have it.
  uint32_t inputs_with(RecordId record) const { return tallies_[record].inputs; }
  /// The names with more than one record, and those records.
  std::map<NameId, std::vector<RecordId>> contested_names() const;
  /// The sets of hashes that a contested name has in the inputs.
  HashSets hash_sets_of(NameId name, std::span<const RecordId> records) const;

  /// Ends the store. Its values are moved in separately.
  Profile take_sums() { return std::move(sums_); }

 private:
  static constexpr RecordId kNoRecord = UINT32_MAX;
  /// Set in an example input until one is found in which the record's name has no other hash.
  static constexpr uint32_t kAmongOtherHashes = uint32_t{1} << 31;
  /// Likewise, until one is found that has the record with all its parts.
  static constexpr uint32_t kWidened = uint32_t{1} << 30;

  struct InputTally {
    uint32_t inputs = 0;
    /// So that a file which has the record twice counts once.
    uint32_t last_pass = 0;
  };

  RecordId add(NameId name, uint64_t hash, const Shape& shape);
  RecordId find_or_add_further(NameId name, uint64_t hash, const Shape& shape);
  std::vector<RecordId> add_functions(const Profile& profile, uint64_t weight,
                                      const Respelling& respelling = {},
                                      const WiderShapes& wider = {});
  void note_hash_set(NameId name, std::vector<uint64_t> hashes, InputId input);

  Profile sums_;
  ValueTable values_;
  std::vector<RecordId> first_records_;
  std::map<std::tuple<NameId, uint64_t, Shape>, RecordId> further_records_;
  /// For each record, the first input that has it, preferring one without those bits.
  std::vector<uint32_t> example_inputs_;
  std::vector<InputTally> tallies_;
  uint32_t passes_ = 0;
  TranslationUnits units_;
  /// Only sets from inputs in which the name has several records; `example_inputs_` has the rest.
  std::map<NameId, HashSets> hash_sets_;
};

}  // namespace proflens
