#pragma once

#include <ankerl/unordered_dense.h>

#include <cstdint>
#include <vector>

#include "instr/merge/respelling.hpp"
#include "instr/model/profile.hpp"

namespace proflens {

/// The summed values of all sites, which are numbered as in Profile::sites.
class ValueTable {
 public:
  /// The values that one input has at a site must come one after another, and `end_input` last.
  void add(size_t site, ValueKind kind, ValueCount value, uint64_t weight) {
    if (weight != 1) value.count = saturating_multiply(value.count, weight);
    if (!unknown_counts_.empty() && site != unknown_site_) end_input();
    if (value.value == 0 && has_named_values(kind)) {
      unknown_site_ = site;
      unknown_counts_.push_back(value.count);
    } else {
      add_to({value.value, static_cast<uint32_t>(site), 0}, value.count);
    }
  }

  void end_input() {
    if (!unknown_counts_.empty()) add_unknown_targets();
  }

  void reserve(size_t values) { counts_.reserve(values); }

  /// `sites` gives our number for each of the other table's sites.
  void absorb(const ValueTable& other, const std::vector<uint32_t>& sites,
              const Respelling& respelling);

  /// Fills the profile's sites, by falling count and then value, and returns how many had to be
  /// cut to what a file can hold.
  uint64_t move_into(Profile& profile);

 private:
  struct Key {
    uint64_t value;
    uint32_t site;
    /// Tells apart a site's unknown targets, which all have the value 0.
    uint32_t rank;
    bool operator==(const Key&) const = default;
  };
  struct Hash {
    using is_avalanching = void;
    uint64_t operator()(const Key& key) const {
      const uint64_t place = key.site | uint64_t{key.rank} << 32;
      return ankerl::unordered_dense::hash<uint64_t>()(key.value + place * 0x9e3779b97f4a7c15);
    }
  };

  void add_unknown_targets();
  void add_to(Key key, uint64_t count) {
    uint64_t& sum = counts_[key];
    sum = saturating_add(sum, count);
  }

  ankerl::unordered_dense::map<Key, uint64_t, Hash> counts_;
  size_t unknown_site_ = 0;
  std::vector<uint64_t> unknown_counts_;
};

}  // namespace proflens
