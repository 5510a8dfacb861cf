#include "instr/merge/kinds.hpp"

#include <array>
#include <utility>

#include "base/diagnostics/name_samples.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/formats/indexed/layout.hpp"
#include "instr/merge/odd_one_out.hpp"

namespace proflens {
namespace {

struct Aspect {
  /// 0 for the numbering of bitmaps, which has no flag.
  uint64_t flag;
  std::array<const char*, 2> without_and_with;
};

/// The most telling difference first, since one is reported.
constexpr Aspect kAspects[] = {
    {flags::kIr, {"front-end instrumentation", "IR instrumentation"}},
    {flags::kByteCoverage, {"counts", "single-byte coverage"}},
    {flags::kEntryOnly, {"block coverage", "function entry coverage"}},
    {flags::kEntryFirst, {"the usual order of counters", "the entry counter first"}},
    {flags::kLoopEntries, {"the usual placement of counters", "loop entry counters"}},
    {0, {"MC/DC bitmaps of LLVM 19 or later", "MC/DC bitmaps of LLVM 18"}},
};

std::optional<bool> has(const Aspect& aspect, const InputAccount& input,
                        const ProfileTraits& traits) {
  return aspect.flag != 0 ? (traits.flags & aspect.flag) != 0 : has_early_bitmaps(input, traits);
}

}  // namespace

std::span<const Release> writers_of(const InputAccount& input, const ProfileTraits& traits) {
  return traits.version == 0 ? all_releases()
                             : releases_writing(*input.outcome->info.format, traits.version);
}

std::optional<bool> has_early_bitmaps(const InputAccount& input, const ProfileTraits& traits) {
  if (!traits.has_bitmaps || traits.version == 0) return std::nullopt;
  return writers_of(input, traits).front().indexed < indexed::since::kBitmapRenumbering;
}

uint64_t merged_flags(const InputAccounts& inputs) {
  uint64_t with_functions = 0;
  uint64_t of_any = 0;
  bool any_functions = false;
  for (const InputAccount& input : inputs) {
    of_any |= input.outcome->metadata.flags;
    any_functions |= input.outcome->metadata.functions > 0;
    for (const ProfileTraits& traits : input.outcome->metadata.profiles)
      with_functions |= traits.flags;
  }
  const uint64_t flags = any_functions ? with_functions | (of_any & flags::kTemporal) : of_any;
  return flags & ~(flags::kDebugCorrelation | flags::kMemProf);
}

std::optional<std::pair<const char*, const char*>> differing_kinds(uint64_t flags, uint64_t other) {
  for (const auto& [flag, labels] : kAspects) {
    if (((flags ^ other) & flag) == 0) continue;
    return (flags & flag) != 0 ? std::pair(labels[1], labels[0]) : std::pair(labels[0], labels[1]);
  }
  return std::nullopt;
}

void judge_kinds(bool allow_mixed, Account& account) {
  for (const Aspect& aspect : kAspects) {
    std::array<NameSamples, 2> files;
    for (const InputAccount& input : account.inputs) {
      std::array<bool, 2> is_on_side{};
      for (const ProfileTraits& traits : input.outcome->metadata.profiles) {
        if (const auto side = has(aspect, input, traits)) is_on_side[*side ? 1 : 0] = true;
      }
      for (const size_t side : {0, 1}) {
        if (is_on_side[side]) files[side].add(input.name);
      }
    }
    if (files[0].count == 0 || files[1].count == 0) continue;
    Diagnostic mixed = Diagnostic(InstrReason::MixedKinds)
                           .with("first_kind", aspect.without_and_with[0])
                           .with_private("first_file", files[0].first.front())
                           .with("first_files", files[0].count)
                           .with("second_kind", aspect.without_and_with[1])
                           .with_private("second_file", files[1].first.front())
                           .with("second_files", files[1].count);
    for (const NameSamples& side : files) {
      if (are_odd_ones(side.count, files[0].count + files[1].count)) {
        mixed.facts.push_back({"odd_files", side.first, true});
      }
    }
    if (allow_mixed) mixed.severity = Severity::Warning;
    account.findings.add(std::move(mixed));
    return;
  }
}

}  // namespace proflens
