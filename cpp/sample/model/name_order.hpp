#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sample/model/profile.hpp"

namespace proflens::sample {

/// The names that a profile uses, and the orders in which LLVM writes things by them. Names are
/// sorted by their text or, if any lacks that, by their hashes. The profile must outlive it.
class NameOrder {
 public:
  explicit NameOrder(const Profile& profile);

  std::span<const NameId> names() const { return names_; }
  uint32_t rank_of(NameId name) const { return ranks_[name]; }
  bool are_all_spelt() const { return are_all_spelt_; }

  bool comes_before_by_context(const Function& a, const Function& b) const;
  /// By falling total.
  std::vector<const Function*> functions() const;
  /// By place, and then by name.
  std::vector<Body> callees_of(const Body& body) const;
  /// By falling count, and then by name.
  std::vector<Entry> targets_of(const Line& line) const;
  /// By place, and then by name.
  std::vector<Entry> sorted_types(std::span<const Entry> types) const;

 private:
  const Profile& profile_;
  std::vector<NameId> names_;
  std::vector<uint32_t> ranks_;
  bool are_all_spelt_ = true;
};

}  // namespace proflens::sample
