#pragma once

#include <optional>
#include <set>
#include <utility>

#include "instr/merge/merger.hpp"

namespace proflens {

/// A folder often holds a merge of its own runs, and adding that would count them twice. This
/// learns from one try at a merge which inputs the next must leave out.
class EarlierMerges {
 public:
  /// Shards that run the same test have the same counts. Optimisation needs the weight of each.
  enum class Purpose { Optimisation, Coverage };

  /// Only `suspects` can be left out.
  explicit EarlierMerges(std::set<InputId> suspects = {}, Purpose purpose = Purpose::Optimisation)
      : suspects_(std::move(suspects)), purpose_(purpose) {}

  MergeOptions for_next_try(MergeOptions options) const {
    options.digests_inputs = !suspects_.empty() && !variety_of_all_;
    return options;
  }
  bool is_left_out(InputId input) const { return left_out_.contains(input); }
  /// False if the merge must start again. Otherwise it adds its notes to the account.
  bool accept(Merged& merged);

 private:
  void add_notes(Account& account) const;

  std::set<InputId> suspects_;
  Purpose purpose_;
  std::set<InputId> left_out_;
  /// That of the first try. Equal counts do not imply that all else is equal.
  std::optional<uint64_t> variety_of_all_;
};

}  // namespace proflens
