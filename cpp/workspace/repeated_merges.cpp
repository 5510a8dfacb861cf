#include "workspace/repeated_merges.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "instr/merge/earlier_merges.hpp"

namespace proflens {
namespace {

/// The same for a profile in any format, sparse or not.
struct Digest {
  uint64_t counts = 0;
  uint64_t bitmaps = 0;
  std::set<std::string> binary_ids;
  bool is_repeated = false;

  /// One that cannot be read has no counts either. It stays, to get its diagnostic.
  bool counts_in() const { return counts != 0 && !is_repeated; }
  /// Text has no ids, and so may be from any program.
  bool may_hold(const Digest& other) const {
    return binary_ids.empty() || std::ranges::includes(binary_ids, other.binary_ids);
  }
};

Digest digest_of(const GivenProfile& given, Buffer& buffer) {
  const Result<Bytes> bytes = given.read(buffer);
  const auto profile =
      bytes ? examine(given.name, *bytes, {.check_health = false}).profile : std::nullopt;
  if (!profile) return {};
  Digest digest{.counts = digest_of_counts(*profile),
                .binary_ids = {profile->binary_ids.begin(), profile->binary_ids.end()}};
  const ankerl::unordered_dense::hash<uint64_t> mix;
  for (const Function& function : profile->functions) {
    uint64_t place = profile->names.ref(function.name) + mix(function.hash);
    for (const uint8_t byte : profile->bitmap_of(function))
      digest.bitmaps += byte * (mix(++place) | 1);
  }
  return digest;
}

/// Returns whether one is the sum of several others.
bool mark_sum(std::span<Digest> digests) {
  if (std::ranges::count_if(digests, &Digest::counts_in) < 3) return false;
  uint64_t total = 0;
  for (const Digest& digest : digests) total += digest.counts_in() ? digest.counts : 0;
  for (Digest& sum : digests) {
    const auto is_held = [&](const Digest& part) {
      return !part.counts_in() || sum.may_hold(part);
    };
    if (sum.counts_in() && sum.counts == total - sum.counts &&
        std::ranges::all_of(digests, is_held)) {
      sum.is_repeated = true;
      return true;
    }
  }
  return false;
}

void mark_copies(std::span<Digest> digests) {
  std::map<std::pair<uint64_t, uint64_t>, std::vector<const Digest*>> originals;
  for (Digest& digest : digests) {
    if (!digest.counts_in()) continue;
    auto& alike = originals[{digest.counts, digest.bitmaps}];
    digest.is_repeated = std::ranges::any_of(alike, [&](const Digest* original) {
      return original->may_hold(digest) || digest.may_hold(*original);
    });
    if (!digest.is_repeated) alike.push_back(&digest);
  }
}

}  // namespace

std::vector<bool> find_repeated_merges(std::span<const GivenProfile> profiles,
                                       const Threads& threads) {
  std::vector<bool> is_repeated(profiles.size());
  if (profiles.size() < 2) return is_repeated;
  std::vector<Digest> digests(profiles.size());
  std::vector<Buffer> buffers(threads.count());
  const auto read = [&](size_t index, size_t thread) {
    digests[index] = digest_of(profiles[index], buffers[thread]);
  };
  threads.share(profiles.size(), read, {});
  // The sum comes first: it shows that two parts with equal counts are two runs.
  if (!mark_sum(digests)) {
    mark_copies(digests);
    mark_sum(digests);
  }
  std::ranges::transform(digests, is_repeated.begin(), &Digest::is_repeated);
  return is_repeated;
}

}  // namespace proflens
