#include "instr/merge/unit_likeness.hpp"

#include <algorithm>

#include "base/names/symbol_name.hpp"
#include "instr/merge/program_identity.hpp"

namespace proflens {
namespace {

/// A library's file can gain functions, but a file of mocks for it has several times as many.
constexpr size_t kMostGrowth = 3;
/// Two small tests share a few inline functions, if they include one header.
constexpr size_t kCppFunctionsPerEvidence = 4;

}  // namespace

const UnitLikeness::Outline& UnitLikeness::outline_of(size_t unit) {
  const auto [entry, is_new] = outlines_.try_emplace(unit);
  Outline& outline = entry->second;
  if (!is_new) return outline;
  const Profile& sums = store_.sums();
  for (const RecordId record : store_.units().records_of(store_.units().all()[unit])) {
    const Function& function = sums.functions[record];
    const SymbolName name = split_file_prefix(sums.name_of(function));
    outline.functions.push_back({sums.names.ref(function.name), function.hash,
                                 name.symbol.starts_with("_Z") || name.symbol.starts_with('?')});
    if (!name.file.empty()) outline.file = name.file;
  }
  std::ranges::sort(outline.functions);
  const auto repeats = std::ranges::unique(outline.functions, {}, &Member::name_ref);
  outline.functions.erase(repeats.begin(), repeats.end());
  for (const Member& member : outline.functions) {
    outline.digest += member.name_ref;
    outline.has_hooks |= is_program_hook(member.name_ref);
  }
  return outline;
}

const UnitLikeness::Overlap& UnitLikeness::overlap_of(size_t one, size_t other) {
  const auto [entry, is_new] = overlaps_.try_emplace({one, other});
  Overlap& overlap = entry->second;
  if (!is_new) return overlap;
  const auto& theirs = outline_of(other).functions;
  overlap.unshared = outline_of(one).functions.size() + theirs.size();
  for (const auto& [name_ref, hash, is_cpp] : outline_of(one).functions) {
    const auto namesake = std::ranges::lower_bound(theirs, name_ref, {}, &Member::name_ref);
    if (namesake == theirs.end() || namesake->name_ref != name_ref) continue;
    overlap.unshared -= 2;
    const bool is_equal = namesake->hash == hash;
    if (is_program_hook(name_ref)) {
      ++(is_equal ? overlap.equal_hooks : overlap.differing_hooks);
      continue;
    }
    ++overlap.shared;
    if (is_equal) ++(is_cpp ? overlap.equal_in_cpp : overlap.equal_in_c);
  }
  return overlap;
}

bool UnitLikeness::name_one_file(size_t one, size_t other) {
  const std::string_view file = outline_of(one).file;
  // A front end keeps no folder, and each program may have a folder with a main.c.
  return !file.empty() && file == outline_of(other).file && !file.starts_with("main.");
}

bool UnitLikeness::are_one_source(size_t one, size_t other, uint64_t name_ref,
                                  bool has_many_hashes) {
  const Overlap& both = overlap_of(one, other);
  if (!outline_of(one).has_hooks && !outline_of(other).has_hooks)
    return kMostGrowth * both.shared >= both.unshared;
  const size_t equal = both.equal_in_c + both.equal_in_cpp + both.equal_hooks;
  if (name_one_file(one, other) && equal > 0 && both.shared >= both.unshared) return true;

  const size_t differences = both.unshared + both.differing_hooks;
  if (!is_program_hook(name_ref))
    return differences == 0 || both.shared > differences + (has_many_hashes ? 1 : 0);
  // That a hook differs is normal, so the rest must be equal, but for one function that was added.
  const size_t evidence = both.equal_in_c + both.equal_in_cpp / kCppFunctionsPerEvidence;
  return !has_many_hashes && both.unshared <= 1 && evidence >= differences;
}

}  // namespace proflens
