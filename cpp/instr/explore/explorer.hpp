#pragma once

#include <array>
#include <optional>
#include <utility>

#include "instr/explore/execution.hpp"
#include "instr/explore/value_ranking.hpp"
#include "instr/explore/working_set.hpp"
#include "tables/group_tree.hpp"

namespace proflens {

/// A row is an index into the profile's functions.
NameOfRow names_in(const Profile& profile);

/// The analyses of one profile, each made when it is first asked for. The profile must outlive it.
class Explorer {
 public:
  explicit Explorer(const Profile& profile) : profile_(profile) {}

  const Profile& profile() const { return profile_; }

  const Execution& execution() { return execution_ ? *execution_ : execution_.emplace(profile_); }
  const WorkingSet& working_set(Layer layer) {
    auto& kept = of(layer).working_set;
    return kept ? *kept : kept.emplace(working_set_of(profile_, layer));
  }
  const GroupTree& groups(Layer layer);
  const ValueRanking& values(Layer layer, ValueKind kind) {
    auto& kept = of(layer).values[kind];
    return kept ? *kept : kept.emplace(rank_values(profile_, layer, kind));
  }

 private:
  struct Analyses {
    std::optional<WorkingSet> working_set;
    std::optional<GroupTree> groups;
    std::array<std::optional<ValueRanking>, kValueKinds.size()> values;
  };

  Analyses& of(Layer layer) { return layers_[std::to_underlying(layer)]; }

  const Profile& profile_;
  std::optional<Execution> execution_;
  std::array<Analyses, 2> layers_;
};

}  // namespace proflens
