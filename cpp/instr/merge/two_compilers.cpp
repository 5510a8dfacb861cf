#include "instr/merge/two_compilers.hpp"

#include <algorithm>
#include <tuple>

#include "instr/catalogue/reasons.hpp"
#include "instr/merge/kinds.hpp"
#include "instr/model/front_end_hash.hpp"

namespace proflens {
namespace {

bool are_clipped_and_full(uint64_t one, uint64_t other) {
  return std::min(one, other) == (std::max(one, other) & kClippedHashMask);
}

/// Two units of different raw versions that have a record in common: the older, then the newer.
std::optional<std::pair<TranslationUnits::Unit, TranslationUnits::Unit>> find_added_versions(
    const RecordStore& store) {
  using Unit = TranslationUnits::Unit;
  const std::span<const Unit> all = store.units().all();
  if (std::ranges::all_of(all,
                          [&](const Unit& unit) { return unit.raw_version == all[0].raw_version; }))
    return std::nullopt;
  std::vector<Unit> units(all.begin(), all.end());
  const auto key_of = [](const Unit& unit) { return std::pair(unit.raw_version, unit.input); };
  std::ranges::sort(units, {}, key_of);
  std::vector<const Unit*> oldest(store.sums().functions.size());
  std::optional<std::pair<Unit, Unit>> found;
  for (const Unit& unit : units) {
    if (found && key_of(unit) != key_of(found->second)) break;
    for (const RecordId record : store.units().records_of(unit)) {
      const Unit*& first = oldest[record];
      if (first == nullptr) first = &unit;
      if (first->raw_version != unit.raw_version &&
          (!found || key_of(*first) < key_of(found->first)))
        found = {*first, unit};
    }
  }
  return found;
}

}  // namespace

std::span<const Release> writers_of(const InputAccount& input) {
  return writers_of(
      input, std::ranges::max(input.outcome->metadata.profiles, {}, &ProfileTraits::version));
}

bool TwoCompilers::explain(HashedIn one, HashedIn other) const {
  if (!is_ir_ && are_clipped_and_full(one.hash, other.hash)) return true;
  const InputAccount& a = account_.input(one.input);
  const InputAccount& b = account_.input(other.input);
  if (is_ir_) {
    return a.outcome->info.format == Format::Raw && b.outcome->info.format == Format::Raw &&
           writers_of(a).front().raw != writers_of(b).front().raw;
  }
  const auto precedes = [](const InputAccount& older, const InputAccount& newer) {
    return hash_scheme_of(writers_of(older).back().indexed) <
           std::min(hash_scheme_of(writers_of(newer).front().indexed), kFullHashScheme);
  };
  return precedes(a, b) || precedes(b, a);
}

void TwoCompilers::add(std::string_view function, HashedIn one, HashedIn other) {
  if (functions_++ > 0) return;
  example_ = function;
  const bool is_in_order = !is_ir_ && are_clipped_and_full(one.hash, other.hash)
                               ? one.hash > other.hash
                               : writers_of(account_.input(one.input)).data() <
                                     writers_of(account_.input(other.input)).data();
  std::tie(older_, newer_) = is_in_order ? std::pair(one, other) : std::pair(other, one);
}

std::optional<Diagnostic> TwoCompilers::finding(const RecordStore& store) const {
  const auto describe = [&](InputId first, std::span<const Release> older, InputId second,
                            std::span<const Release> newer) -> Diagnostic {
    return Diagnostic(is_ir_ ? InstrReason::TwoRawVersions : InstrReason::TwoHashSchemes)
        .with("first_llvm", llvm_range(older))
        .with_private("first_file", account_.input(first).name)
        .with("second_llvm", llvm_range(newer))
        .with_private("second_file", account_.input(second).name);
  };
  if (functions_ == 0) {
    const auto added = is_ir_ ? find_added_versions(store) : std::nullopt;
    if (!added) return std::nullopt;
    const auto& [older, newer] = *added;
    return describe(older.input, releases_writing(Format::Raw, older.raw_version), newer.input,
                    releases_writing(Format::Raw, newer.raw_version));
  }
  std::span<const Release> older = writers_of(account_.input(older_.input));
  std::span<const Release> newer = writers_of(account_.input(newer_.input));
  if (!is_ir_ && are_clipped_and_full(older_.hash, newer_.hash)) {
    const auto narrowed = [](std::span<const Release> writers, uint32_t scheme) {
      const std::span<const Release> both = std::ranges::equal_range(
          writers, scheme, {},
          [](const Release& release) { return hash_scheme_of(release.indexed); });
      return both.empty() ? releases_with_scheme(scheme) : both;
    };
    older = narrowed(older, kFullHashScheme);
    newer = narrowed(newer, kClippedHashScheme);
  }
  return describe(older_.input, older, newer_.input, newer)
      .with("count", functions_)
      .in_function(example_);
}

}  // namespace proflens
