#include "instr/merge/hash_mismatches.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "instr/catalogue/reasons.hpp"
#include "instr/merge/program_identity.hpp"
#include "instr/merge/two_compilers.hpp"
#include "instr/merge/unit_likeness.hpp"
#include "instr/model/front_end_hash.hpp"

namespace proflens {
namespace {

/// A function with more hashes than this is defined by each program, whatever the rest show.
constexpr size_t kMostComparedHashes = 8;

using Disagreement = std::pair<HashedIn, HashedIn>;

/// The hashes that one input has for a name, sorted.
struct InputHashes {
  InputId input;
  std::vector<uint64_t> hashes;

  bool shares_hash_with(const InputHashes& other) const {
    if (other.hashes.size() < hashes.size()) return other.shares_hash_with(*this);
    return std::ranges::any_of(
        hashes, [&](uint64_t hash) { return std::ranges::binary_search(other.hashes, hash); });
  }
  auto operator<=>(const InputHashes&) const = default;
};

/// A function in one translation unit.
struct Definition {
  HashedIn place;
  uint64_t unit_digest;
  size_t unit;
};

/// Looks for two inputs in which one name has different hashes for a reason that matters.
class NameJudge {
 public:
  NameJudge(uint64_t name_ref, std::vector<InputHashes> inputs, const Account& account,
            const TwoCompilers& compilers)
      : name_ref_(name_ref), inputs_(std::move(inputs)), account_(account), compilers_(compilers) {
    std::ranges::sort(inputs_);
  }

  /// A digest with and without its top bits proves one source, even for `main`.
  void compare_digests() {
    std::map<uint64_t, HashedIn> by_clipped_hash;
    for (const auto& [input, hashes] : inputs_) {
      for (const uint64_t hash : hashes) {
        const HashedIn first =
            by_clipped_hash.try_emplace(hash & kClippedHashMask, HashedIn{input, hash})
                .first->second;
        if (first.hash != hash && compilers_.explain(first, {input, hash}))
          consider(first, {input, hash});
      }
    }
  }

  /// Where one of two inputs is not a raw file, nothing tells in which source file a function
  /// stood.
  void compare_inputs() {
    size_t compared = 0;
    for (const InputHashes& one : inputs_) {
      if (account_.input(one.input).outcome->metadata.identity) continue;
      if (++compared > kMostComparedHashes) return;
      for (const InputHashes& other : inputs_) {
        if (stale) return;
        if (one.shares_hash_with(other)) continue;
        if (is_program_hook(name_ref_) && !look_rebuilt(one.input, other.input)) continue;
        consider({one.input, one.hashes.front()}, {other.input, other.hashes.front()});
      }
    }
  }

  /// First among units with the same names, and then among any.
  void compare_units(std::vector<Definition> definitions, UnitLikeness& likeness) {
    std::ranges::sort(definitions, {},
                      [](const Definition& d) { return std::tie(d.place, d.unit_digest); });
    std::map<uint64_t, std::vector<Definition>> alike;
    for (const Definition& definition : definitions)
      alike[definition.unit_digest].push_back(definition);
    for (const auto& entry : alike) compare_first_of_each_hash(entry.second, likeness);
    if (alike.size() > 1) compare_first_of_each_hash(definitions, likeness);
  }

  std::optional<Disagreement> stale;
  std::optional<Disagreement> of_compilers;

 private:
  void compare_first_of_each_hash(std::span<const Definition> definitions, UnitLikeness& likeness) {
    std::vector<Definition> firsts;
    for (const Definition& definition : definitions) {
      const auto has_its_hash = [&](const Definition& d) {
        return d.place.hash == definition.place.hash;
      };
      if (firsts.size() < kMostComparedHashes && std::ranges::none_of(firsts, has_its_hash))
        firsts.push_back(definition);
    }
    for (size_t second = 1; second < firsts.size() && !stale; ++second) {
      for (const Definition& first : std::span(firsts).first(second)) {
        if (likeness.are_one_source(first.unit, firsts[second].unit, name_ref_, firsts.size() > 2))
          consider(first.place, firsts[second].place);
      }
    }
  }

  /// As many functions, from compilers that share no raw version.
  bool look_rebuilt(InputId one, InputId other) const {
    const InputAccount& a = account_.input(one);
    const InputAccount& b = account_.input(other);
    const uint64_t functions = a.outcome->metadata.functions;
    return functions > 1 && functions == b.outcome->metadata.functions &&
           (writers_of(a).back().raw < writers_of(b).front().raw ||
            writers_of(b).back().raw < writers_of(a).front().raw);
  }

  void consider(HashedIn one, HashedIn other) {
    std::optional<Disagreement>& first = compilers_.explain(one, other) ? of_compilers : stale;
    if (first) return;
    // Two hashes in one file are two functions, so it takes two files that have none in common.
    for (const InputHashes& a : inputs_) {
      if (!std::ranges::binary_search(a.hashes, one.hash)) continue;
      for (const InputHashes& b : inputs_) {
        if (!std::ranges::binary_search(b.hashes, other.hash) || a.shares_hash_with(b)) continue;
        if (one.input == other.input)
          std::tie(one.input, other.input) = std::pair(a.input, b.input);
        first = std::minmax(one, other);
        return;
      }
    }
  }

  uint64_t name_ref_;
  std::vector<InputHashes> inputs_;
  const Account& account_;
  const TwoCompilers& compilers_;
};

/// For each of these records, the places of the units that have it.
std::map<RecordId, std::vector<size_t>> units_with(const RecordStore& store,
                                                   std::span<const ContestedName> contested) {
  std::map<RecordId, std::vector<size_t>> found;
  if (contested.empty()) return found;
  std::vector<bool> is_wanted(store.sums().functions.size());
  for (const auto& entry : contested) {
    for (const RecordId record : entry.second) is_wanted[record] = true;
  }
  for (size_t unit = 0; unit < store.units().all().size(); ++unit) {
    for (const RecordId record : store.units().records_of(store.units().all()[unit])) {
      if (is_wanted[record]) found[record].push_back(unit);
    }
  }
  return found;
}

Diagnostic describe(std::string_view name, const Disagreement& stale, const Account& account) {
  return Diagnostic(InstrReason::HashMismatch)
      .in_function(name)
      .with("first_hash", Hex{stale.first.hash})
      .with_private("first_file", account.input(stale.first.input).name)
      .with("second_hash", Hex{stale.second.hash})
      .with_private("second_file", account.input(stale.second.input).name);
}

}  // namespace

void judge_hashes(const RecordStore& store, std::span<const ContestedName> contested, bool is_ir,
                  Account& account) {
  const Profile& sums = store.sums();
  auto units = units_with(store, contested);
  UnitLikeness likeness(store);
  TwoCompilers compilers(account, is_ir);
  Findings mismatches;
  for (const auto& [name, records] : contested) {
    const HashSets sets = store.hash_sets_of(name, records);
    for (const bool context_sensitive : {false, true}) {
      // An unused inline function has the hash 0.
      const auto is_other = [&](uint64_t hash) {
        return hash == 0 || (is_ir && has_context_sensitive_bit(hash)) != context_sensitive;
      };
      std::vector<InputHashes> inputs;
      for (const auto& [hashes, input] : sets) {
        std::erase_if(inputs.emplace_back(input, hashes).hashes, is_other);
        if (inputs.back().hashes.empty()) inputs.pop_back();
      }
      if (inputs.size() < 2) continue;
      std::vector<Definition> definitions;
      for (const RecordId record : records) {
        const uint64_t hash = sums.functions[record].hash;
        if (is_other(hash)) continue;
        for (const size_t unit : units[record])
          definitions.push_back(
              {{store.units().all()[unit].input, hash}, likeness.digest_of(unit), unit});
      }
      NameJudge judge(sums.names.ref(name), std::move(inputs), account, compilers);
      judge.compare_digests();
      judge.compare_inputs();
      judge.compare_units(std::move(definitions), likeness);
      if (const auto& found = judge.of_compilers)
        compilers.add(sums.names.text(name), found->first, found->second);
      if (!judge.stale) continue;
      mismatches.add(describe(sums.names.text(name), *judge.stale, account));
      break;
    }
  }
  if (auto finding = compilers.finding(store)) account.findings.add(*std::move(finding));
  account.findings.add_all(mismatches);
}

}  // namespace proflens
