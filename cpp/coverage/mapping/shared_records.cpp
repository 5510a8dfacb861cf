#include "coverage/mapping/shared_records.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/diagnostics/wording.hpp"
#include "base/names/symbol_name.hpp"
#include "coverage/reasons.hpp"
#include "instr/merge/program_identity.hpp"

namespace proflens::coverage {
namespace {

using Entry = ProfileIndex::Entry;

/// The records with counts that several functions have, and those functions.
std::map<const Entry*, std::set<uint32_t>> find_shared(std::span<const Kept> kept,
                                                       const Profile& profile) {
  std::map<const Entry*, std::set<uint32_t>> shared;
  std::vector<uint32_t> latest(profile.functions.size(), kNotKept);
  for (uint32_t later = 0; later < kept.size(); ++later) {
    const Entry* const entry = kept[later].entry;
    if (entry == nullptr) continue;
    const uint32_t earlier = std::exchange(latest[entry - profile.functions.data()], later);
    if (earlier != kNotKept && std::ranges::max(profile.counters_of(*entry)) > 0)
      shared[entry].insert({earlier, later});
  }
  return shared;
}

bool has_id_of(const Origin& origin, const Holder& program) {
  return std::ranges::count(origin.binary_ids, program.build_id) > 0;
}

std::string_view without_folder(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

}  // namespace

Result<> SharedRecords::divide(const Profile& profile, const Reread& reread, Decoder& decoder) {
  const auto shared = find_shared(kept_, profile);
  if (shared.empty()) return {};
  CountsByOrigin counts;
  for (const auto& [entry, functions] : shared)
    counts.want(profile.names.ref(entry->name), entry->hash);
  TRY(reread(counts));
  for (const auto& [entry, functions] : shared) {
    const uint64_t name_ref = profile.names.ref(entry->name);
    std::vector<Share> shares;
    for (const uint32_t function : functions) shares.push_back({function});
    for (const auto& [origin, sum] : counts.of(name_ref, entry->hash))
      hand_out(origin, sum, name_ref, shares);
    for (const Share& share : shares) recount(share, decoder);
  }
  return {};
}

/// Those that may have written the profile.
const std::vector<const Holder*>& SharedRecords::programs_of(const Origin& origin) {
  const auto [entry, is_new] = programs_by_origin_.try_emplace(origin);
  if (!is_new) return entry->second;
  const bool is_merged = origin.names_digest == 0;
  const bool has_known_id = std::ranges::any_of(
      programs_, [&](const Holder& program) { return has_id_of(origin, program); });
  for (const Holder& program : programs_) {
    const bool fits = has_known_id
                          ? has_id_of(origin, program) || (is_merged && program.build_id.empty())
                          : is_merged || program.names_digest == origin.names_digest;
    if (fits) entry->second.push_back(&program);
  }
  return entry->second;
}

/// All of them, if nothing tells.
std::vector<SharedRecords::Share*> SharedRecords::owners_of(const Origin& origin,
                                                            std::span<Share> shares) {
  const std::vector<const Holder*>& programs = programs_of(origin);
  std::vector<Share*> owners;
  for (Share& share : shares) {
    if (std::ranges::any_of(programs, [&](const Holder* one) { return one->has(share.function); }))
      owners.push_back(&share);
  }
  if (!owners.empty()) return owners;
  for (Share& share : shares) owners.push_back(&share);
  return owners;
}

/// All of a `main` without branches ran if its program did, whoever the counts belong to.
bool SharedRecords::is_surely_run(const Origin& origin, const Share& share, uint64_t name_ref) {
  return is_program_hook(name_ref) && kept_[share.function].entry->counter_count == 1 &&
         std::ranges::any_of(programs_of(origin), [&](const Holder* program) {
           return program->has(share.function) && has_id_of(origin, *program);
         });
}

/// One function under two paths, as when programs were built in different folders.
bool SharedRecords::are_copies(const Share& one, const Share& other) const {
  const auto file_of = [this](const Share& share) {
    return without_folder(names_.path(functions_[share.function].main_file()));
  };
  return file_of(one) == file_of(other) &&
         std::ranges::equal(kept_[one.function].regions, kept_[other.function].regions);
}

void SharedRecords::hand_out(const Origin& origin, const RecordSum& sum, uint64_t name_ref,
                             std::span<Share> shares) {
  std::vector<Share*> owners = owners_of(origin, shares);
  if (leaves_out_doubtful_) {
    // One function that was compiled in two ways would count twice on its lines.
    std::set<std::pair<FileIndex, Position>> places;
    std::erase_if(owners, [&](Share* share) {
      const Function& function = functions_[share->function];
      const bool is_first = places.emplace(function.main_file(), function.start()).second;
      share->is_counted_elsewhere |= !is_first;
      return !is_first;
    });
    const auto is_copy = [&](const Share* share) { return are_copies(*owners.front(), *share); };
    const auto is_run = [&](const Share* share) { return is_surely_run(origin, *share, name_ref); };
    if (!std::ranges::all_of(owners, is_copy) && !std::ranges::all_of(owners, is_run)) {
      for (Share* share : owners) share->is_in_doubt = true;
    }
  }
  for (Share* share : owners) share->counts.add(sum.counters, sum.bitmap);
}

void SharedRecords::recount(const Share& share, Decoder& decoder) {
  Kept& kept = kept_[share.function];
  if (share.is_in_doubt) in_doubt_.push_back(share.function);
  kept.is_left_out =
      share.is_in_doubt || (share.is_counted_elsewhere && share.counts.counters.empty());
  if (kept.is_left_out) return;
  auto decoded =
      decoder.decode(kept.regions, kept.files.size(), {share.counts.counters, share.counts.bitmap});
  if (!decoded) return;
  Function& function = functions_[share.function];
  decoded->function.name = function.name;
  decoded->function.files = function.files;
  function = std::move(decoded->function);
}

std::optional<Diagnostic> SharedRecords::doubt() const {
  if (in_doubt_.empty()) return std::nullopt;
  // Those of one record are adjacent, and there are at least two.
  return Diagnostic(CoverageReason::SharedRecord)
      .in_function(function_label(functions_[in_doubt_[0]].name))
      .with("functions", uint64_t{in_doubt_.size()})
      .with_private("first_file", first_with(programs_, in_doubt_[0]).name)
      .with_private("second_file", first_with(programs_, in_doubt_[1]).name);
}

}  // namespace proflens::coverage
