#include "merge/output_version.hpp"

#include <algorithm>

#include "formats/indexed/writer.hpp"
#include "merge/kinds.hpp"

namespace proflens {
namespace {

/// Text has no version. This one is read since LLVM 12, and its hash scheme lasted longest.
constexpr uint32_t kVersionForText = 7;
/// From this release on, IR profiles put a semicolon between a local function's file and its name.
constexpr std::string_view kFirstWithSemicolon = "18";

std::string scheme_range(uint32_t version) {
  return llvm_range(releases_with_scheme(hash_scheme_of(version)));
}

uint32_t version_needed_by(const Profile& profile) {
  uint32_t version = indexed::kOldestWrittenVersion;
  for (const flags::Description& flag : flags::kDescriptions) {
    if (profile.has(flag.mask)) version = std::max(version, find_release(flag.since)->indexed);
  }
  for (const Extras& extras : profile.extras) {
    if (extras.bitmap_size > 0) version = std::max(version, indexed::since::kBitmaps);
    if (extras.site_counts[VTable] > 0) version = std::max(version, indexed::since::kVTables);
  }
  return version;
}

/// The releases that can have hashed this profile, narrowed by what the hashes show.
std::span<const Release> hashers_of(const InputAccount& input, const Source& source,
                                    const HashEvidence& evidence) {
  const std::span<const Release> writers = writers_of(input, source);
  const auto clipping =
      std::ranges::lower_bound(writers, kClippedHashScheme, {}, &Release::indexed);
  if (clipping == writers.begin() || clipping == writers.end() || evidence.digests == 0)
    return writers;
  if (evidence.has_top_bits) return {writers.begin(), clipping};
  return evidence.is_weak() ? writers : std::span(clipping, writers.end());
}

/// Whether clang hashes these functions alike under both versions.
bool hash_alike(uint32_t a, uint32_t b, const HashEvidence& evidence) {
  const auto scheme = [&](uint32_t version) {
    return hash_scheme_of(evidence.digests > 0 ? version
                                               : std::min(version, kClippedHashScheme - 1));
  };
  return scheme(a) == scheme(b);
}

}  // namespace

uint32_t infer_version(const Profile& profile, const HashEvidence& evidence, Account& account) {
  uint32_t version = 0;
  std::span<const Release> candidates;
  bool any_text = false;
  for (const InputAccount& input : account.inputs) {
    for (const Source& source : input.outcome->contents.sources) {
      any_text |= source.version == 0;
      if (source.version == 0) continue;
      const std::span<const Release> writers = writers_of(input, source);
      // Of two inputs with one lowest version, the one that allows more releases leaves the doubt.
      if (std::pair(writers.front().indexed, writers.size()) >
          std::pair(version, candidates.size())) {
        version = writers.front().indexed;
        candidates = writers;
      }
    }
  }
  if (version == 0) {
    // Bitmaps of unknown age are likelier to be numbered in the lasting way.
    version = profile.bitmaps.empty() ? kVersionForText : indexed::since::kBitmapRenumbering;
    if (any_text)
      candidates = all_releases().subspan(releases_writing(Format::Indexed, version).data() -
                                          all_releases().data());
  }
  version = std::max(version, version_needed_by(profile));
  if (!evidence.has_hashes || candidates.empty()) return version;

  const uint32_t highest = candidates.back().indexed;
  const bool may_clip = version < kClippedHashScheme && highest >= kClippedHashScheme;
  const bool is_in_doubt = may_clip ? evidence.is_weak() : !hash_alike(version, highest, evidence);
  if (may_clip && evidence.suggests_clipped_hashes()) version = kClippedHashScheme;
  if (is_in_doubt) {
    account.findings.add(
        Diagnostic(Reason::VersionInDoubt)
            .with("candidates", llvm_range(candidates))
            .with("version", uint64_t{version})
            .with("chosen", llvm_range(releases_writing(Format::Indexed, version))));
  }
  return version;
}

void judge_version_fit(uint32_t version, const HashEvidence& evidence, Account& account) {
  const auto report = [&](Reason reason, const InputAccount& input,
                          const std::string& output_scheme, const std::string& input_scheme) {
    account.findings.add(Diagnostic(reason)
                             .with("version", uint64_t{version})
                             .with("output_scheme", output_scheme)
                             .with("input_scheme", input_scheme)
                             .with_private("file", input.name));
  };
  bool hashes_fit = true;
  bool bitmaps_fit = true;
  for (const InputAccount& input : account.inputs) {
    for (const Source& source : input.outcome->contents.sources) {
      const auto hashers = hashers_of(input, source, evidence);
      const auto fits = [&](const Release& r) { return hash_alike(r.indexed, version, evidence); };
      if (hashes_fit && evidence.has_hashes && std::ranges::none_of(hashers, fits)) {
        hashes_fit = false;
        report(Reason::HashSchemeDiffers, input, scheme_range(version), llvm_range(hashers));
      }
      const bool wants_early = version < indexed::since::kBitmapRenumbering;
      if (bitmaps_fit && version >= indexed::since::kBitmaps &&
          has_early_bitmaps(input, source) == !wants_early) {
        bitmaps_fit = false;
        report(Reason::BitmapNumberingDiffers, input,
               llvm_range(releases_writing(Format::Indexed, version)),
               llvm_range(writers_of(input, source)));
      }
    }
  }
}

void judge_local_names(const Release& reader, const Profile& profile, Findings& findings) {
  // Later releases look for the old spelling too, so only this direction loses functions.
  if (!profile.has(flags::kIr) || &reader >= find_release(kFirstWithSemicolon)) return;
  uint64_t count = 0;
  std::string_view example;
  for (const Function& function : profile.functions) {
    const std::string_view name = profile.name_of(function);
    if (name.contains(';') && (count++ == 0 || name < example)) example = name;
  }
  if (count == 0) return;
  findings.add(Diagnostic(Reason::LocalNamesDiffer)
                   .with("tool", reader.llvm)
                   .with("since", kFirstWithSemicolon)
                   .with("functions", count)
                   .in_function(example));
}

}  // namespace proflens
