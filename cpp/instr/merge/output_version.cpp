#include "instr/merge/output_version.hpp"

#include <algorithm>
#include <optional>

#include "instr/catalogue/reasons.hpp"
#include "instr/formats/compatibility.hpp"
#include "instr/formats/indexed/layout.hpp"
#include "instr/merge/kinds.hpp"

namespace proflens {
namespace {

using Releases = std::span<const Release>;

/// Text has no version. This one is read since LLVM 12, and its hash scheme lasted longest.
constexpr uint32_t kVersionForText = 7;

std::string scheme_range(uint32_t version) {
  return llvm_range(releases_with_scheme(hash_scheme_of(version)));
}

uint32_t version_needed_by(const Profile& profile) {
  uint32_t version = kOldestWrittenVersion;
  for (const flags::Description& flag : flags::kDescriptions) {
    if (profile.has(flag.mask)) version = std::max(version, find_release(flag.since)->indexed);
  }
  for (const Extras& extras : profile.extras) {
    if (extras.bitmap_size > 0) version = std::max(version, indexed::since::kBitmaps);
    if (extras.site_counts[VTable] > 0) version = std::max(version, indexed::since::kVTables);
  }
  return version;
}

template <typename Test>
bool any_profile(const Account& account, Test test) {
  return std::ranges::any_of(account.inputs, [&](const InputAccount& input) {
    return std::ranges::any_of(input.outcome->metadata.profiles,
                               [&](const ProfileTraits& traits) { return test(input, traits); });
  });
}

/// The compilers that can be behind a profile, by its version.
Releases compilers_of(const InputAccount& input, const ProfileTraits& traits) {
  const Releases writers = writers_of(input, traits);
  // An earlier stage of this merge writes version 12 for clang 22 too, if it has seen too little.
  const bool may_be_in_doubt = input.outcome->info.format == Format::Indexed &&
                               traits.version == kClippedHashScheme - 1 &&
                               !traits.hashes.shows_clipping();
  return may_be_in_doubt ? releases_writing(Format::Raw, writers.front().raw) : writers;
}

/// The same, narrowed by what the hashes show.
Releases hashers_of(const InputAccount& input, const ProfileTraits& traits,
                    const HashEvidence& evidence) {
  const Releases compilers = compilers_of(input, traits);
  const auto clipping =
      std::ranges::lower_bound(compilers, kClippedHashScheme, {}, &Release::indexed);
  if (clipping == compilers.begin() || clipping == compilers.end()) return compilers;
  if (traits.hashes.shows_no_clipping()) return {compilers.begin(), clipping};
  const bool clips = traits.hashes.has_clear_digests() &&
                     (traits.hashes.shows_clipping() || evidence.shows_clipping());
  return clips ? Releases(clipping, compilers.end()) : compilers;
}

/// Whether clang, told the version, gives the profile's functions the hashes that they have.
bool keeps_hashes(uint32_t version, const ProfileTraits& traits, Releases hashers) {
  const uint32_t scheme = hash_scheme_of(version);
  // Clipping changes only the digests that have top bits.
  const bool clipping_is_moot = scheme == kClippedHashScheme ? !traits.hashes.shows_no_clipping()
                                                             : !traits.hashes.has_clear_digests();
  return !traits.hashes.has_hashes() || std::ranges::any_of(hashers, [&](const Release& hasher) {
    const uint32_t own = hash_scheme_of(hasher.indexed);
    return own == scheme || (clipping_is_moot && std::min(own, scheme) == kFullHashScheme);
  });
}

struct Inference {
  uint32_t version = 0;
  /// The releases that can be behind the newest input.
  Releases candidates;
  bool is_in_doubt = false;
};

Inference infer_from_versions(const Profile& profile, const Account& account) {
  Inference newest;
  bool any_text = false;
  for (const InputAccount& input : account.inputs) {
    for (const ProfileTraits& traits : input.outcome->metadata.profiles) {
      any_text |= traits.version == 0;
      if (traits.version == 0) continue;
      const Releases compilers = compilers_of(input, traits);
      // Of two inputs with one lowest version, the one that allows more releases leaves the doubt.
      if (std::pair(compilers.front().indexed, compilers.size()) >
          std::pair(newest.version, newest.candidates.size())) {
        newest = {compilers.front().indexed, compilers};
      }
    }
  }
  if (newest.version == 0) {
    // Bitmaps of unknown age are likelier to be numbered in the lasting way.
    newest.version = profile.bitmaps.empty() ? kVersionForText : indexed::since::kBitmapRenumbering;
    if (any_text)
      newest.candidates = {releases_writing(Format::Indexed, newest.version).data(),
                           &newest_release() + 1};
  }
  newest.version = std::max(newest.version, version_needed_by(profile));
  for (const InputAccount& input : account.inputs) {
    // Its compiler reads this version, even if the file has no counters to tell that by.
    if (input.outcome->metadata.has_memprof)
      newest.version = std::max(newest.version, input.outcome->info.versions.front());
  }
  return newest;
}

Inference infer(const Profile& profile, const HashEvidence& evidence, const Account& account) {
  Inference found = infer_from_versions(profile, account);
  if (!evidence.has_hashes() || found.candidates.empty()) return found;
  const uint32_t highest = found.candidates.back().indexed;
  if (found.version >= kClippedHashScheme || highest < kClippedHashScheme) {
    found.is_in_doubt = hash_scheme_of(found.version) < hash_scheme_of(highest);
  } else if (!any_profile(account, [](auto&, const ProfileTraits& s) {
               return s.hashes.shows_no_clipping();
             })) {
    if (evidence.shows_clipping()) found.version = kClippedHashScheme;
    found.is_in_doubt = evidence.has_clear_digests() && !evidence.shows_clipping();
  }
  return found;
}

/// Whether the consumer's own version serves the hashes at least as well as the inferred one.
bool suits_hashes(const Release& consumer, const Inference& inferred, const HashEvidence& evidence,
                  const Account& account) {
  if (!evidence.has_hashes() || inferred.version >= consumer.indexed) return true;
  if (hash_scheme_of(inferred.version) < kFullHashScheme) {
    return &consumer <= &inferred.candidates.back();
  }
  // Among the runs of two compilers, those of the consumer's own kind are likelier to be current.
  return !evidence.has_full_digests() ||
         any_profile(account, [&](const InputAccount& input, const ProfileTraits& traits) {
           return hashers_of(input, traits, evidence).front().indexed >= kClippedHashScheme;
         });
}

}  // namespace

uint32_t choose_version(const Release* consumer, const Profile& profile,
                        const HashEvidence& evidence, Account& account) {
  Inference chosen = infer(profile, evidence, account);
  if (consumer != nullptr) {
    const uint32_t inferred = chosen.version;
    if (suits_hashes(*consumer, chosen, evidence, account)) {
      chosen = {consumer->indexed};
    } else {
      chosen.version = std::min(consumer->indexed,
                                releases_with_scheme(hash_scheme_of(inferred)).back().indexed);
    }
    const auto has_old_bitmaps = [](auto&... of) { return has_early_bitmaps(of...) == true; };
    if (inferred < indexed::since::kBitmapRenumbering && any_profile(account, has_old_bitmaps))
      chosen.version = std::min(chosen.version, indexed::since::kBitmaps);
  }
  if (chosen.is_in_doubt) {
    account.findings.add(
        Diagnostic(InstrReason::VersionInDoubt)
            .with("candidates", llvm_range(chosen.candidates))
            .with("version", uint64_t{chosen.version})
            .with("chosen", llvm_range(releases_writing(Format::Indexed, chosen.version))));
  }
  return chosen.version;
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
  // Two compilers on one source are one finding, which has been made.
  bool hashes_fit = !account.findings.has(Code::CompilerMismatch);
  bool bitmaps_fit = true;
  for (const InputAccount& input : account.inputs) {
    for (const ProfileTraits& traits : input.outcome->metadata.profiles) {
      const auto hashers = hashers_of(input, traits, evidence);
      if (hashes_fit && evidence.has_hashes() && !keeps_hashes(version, traits, hashers)) {
        hashes_fit = false;
        report(InstrReason::HashSchemeDiffers, input, scheme_range(version), llvm_range(hashers));
      }
      const bool wants_early = version < indexed::since::kBitmapRenumbering;
      if (bitmaps_fit && version >= indexed::since::kBitmaps &&
          has_early_bitmaps(input, traits) == !wants_early) {
        bitmaps_fit = false;
        report(InstrReason::BitmapNumberingDiffers, input,
               llvm_range(releases_writing(Format::Indexed, version)),
               llvm_range(writers_of(input, traits)));
      }
    }
  }
}

}  // namespace proflens
