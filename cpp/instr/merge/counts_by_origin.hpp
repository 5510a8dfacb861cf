#pragma once

#include <ankerl/unordered_dense.h>

#include <compare>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "instr/formats/context.hpp"
#include "instr/formats/name_reader.hpp"
#include "instr/formats/raw/part.hpp"
#include "instr/model/profile.hpp"

namespace proflens {

/// What a profile says of the programs that wrote it.
struct Origin {
  std::vector<std::string> binary_ids;
  /// A run has a copy of its program's section of names. It is 0 for a merged profile.
  uint64_t names_digest = 0;

  auto operator<=>(const Origin&) const = default;
};

uint64_t digest_of_names(Bytes section);

/// A sum of one function's records.
struct RecordSum {
  std::vector<uint64_t> counters;
  std::vector<uint8_t> bitmap;

  void add(std::span<const uint64_t> more_counters, Bytes more_bitmap);
};

/// Sums a few records apart for each origin, which a merge cannot afford to do for all.
class CountsByOrigin {
 public:
  using Sums = std::map<Origin, RecordSum>;

  CountsByOrigin() { name_reader_.remember_blocks(true); }

  void want(uint64_t name_ref, uint64_t hash) { wanted_.try_emplace({name_ref, hash}); }
  /// Takes the wanted records of a file of any format.
  Result<> add(Bytes file, const raw::RecordSource* record_source);
  /// Of a wanted record. It lacks the origins in which the function never ran.
  const Sums& of(uint64_t name_ref, uint64_t hash) const { return wanted_.at({name_ref, hash}); }

 private:
  Result<> add_runs(Bytes file, const Signature& signature, ReadContext& context);
  void add_run(const raw::Part& part, const Origin& origin);
  void add_merged(const Profile& profile);

  ankerl::unordered_dense::map<std::pair<uint64_t, uint64_t>, Sums> wanted_;
  NameTable names_;
  NameReader name_reader_{names_};
};

}  // namespace proflens
