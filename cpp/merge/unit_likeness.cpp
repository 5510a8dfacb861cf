#include "merge/unit_likeness.hpp"

#include <algorithm>

#include "merge/program_identity.hpp"

namespace proflens {

const UnitLikeness::Outline& UnitLikeness::outline_of(size_t unit) {
  const auto [entry, is_new] = outlines_.try_emplace(unit);
  Outline& outline = entry->second;
  if (!is_new) return outline;
  const Profile& sums = store_.sums();
  std::map<uint64_t, uint64_t> hashes;
  for (const RecordId record : store_.units().records_of(store_.units().all()[unit]))
    hashes.emplace(sums.names.ref(sums.functions[record].name), sums.functions[record].hash);
  for (const auto& [name_ref, hash] : hashes) {
    outline.functions.emplace_back(name_ref, hash);
    outline.digest += name_ref;
    outline.has_hooks |= is_program_hook(name_ref);
  }
  return outline;
}

const UnitLikeness::Overlap& UnitLikeness::overlap_of(size_t one, size_t other) {
  const auto [entry, is_new] = overlaps_.try_emplace({one, other});
  Overlap& overlap = entry->second;
  if (!is_new) return overlap;
  const auto& theirs = outline_of(other).functions;
  overlap.unshared = outline_of(one).functions.size() + theirs.size();
  for (const auto& [name_ref, hash] : outline_of(one).functions) {
    const auto namesake = std::ranges::lower_bound(theirs, std::pair(name_ref, uint64_t{0}));
    if (namesake == theirs.end() || namesake->first != name_ref) continue;
    overlap.unshared -= 2;
    if (!is_program_hook(name_ref)) {
      ++overlap.shared;
    } else if (namesake->second != hash) {
      ++overlap.differing_hooks;
    }
  }
  return overlap;
}

bool UnitLikeness::are_one_source(size_t one, size_t other, uint64_t name_ref,
                                  bool has_many_hashes) {
  const auto [shared, unshared, differing_hooks] = overlap_of(one, other);
  if (is_program_hook(name_ref)) {
    return !has_many_hashes && unshared == 0 && shared >= differing_hooks;
  }
  // A library's file can gain functions, but a file of mocks for it has several times as many.
  if (!outline_of(one).has_hooks && !outline_of(other).has_hooks) return 3 * shared >= unshared;
  const size_t against = unshared + differing_hooks;
  return against == 0 || shared > against + (has_many_hashes ? 1 : 0);
}

}  // namespace proflens
