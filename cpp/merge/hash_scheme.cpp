#include "merge/hash_scheme.hpp"

#include <algorithm>
#include <array>

#include "profile/front_end_hash.hpp"

namespace proflens {
namespace {

constexpr std::array<uint32_t, 5> kSchemes = {1, 5, 6, 7, kClippedHashScheme};

/// rustc has hashes of its own, which no version affects.
bool is_rust_name(std::string_view name) {
  constexpr size_t kLegacyHashLength = 20;  // "17h", 16 digits and "E".
  if (name.starts_with("_R")) return true;
  if (name.size() > kLegacyHashLength && name.ends_with('E') &&
      name.substr(name.size() - kLegacyHashLength).starts_with("17h")) {
    return true;
  }
  return name.contains(":_R");
}

}  // namespace

uint32_t hash_scheme_of(uint32_t indexed_version) {
  return *(std::ranges::upper_bound(kSchemes, indexed_version) - 1);
}

std::span<const Release> releases_with_scheme(uint32_t scheme) {
  return std::ranges::equal_range(all_releases(), scheme, {}, [](const Release& release) {
    return hash_scheme_of(release.indexed);
  });
}

HashEvidence weigh_hashes(const Profile& profile) {
  constexpr uint64_t kEnoughDigests = 256;
  HashEvidence evidence;
  if (profile.has(flags::kIr)) return evidence;
  for (const Function& function : profile.functions) {
    const bool has_top_bits = function.hash >> 60 != 0;
    // Most functions of a large profile can tell nothing new.
    if (evidence.digests >= kEnoughDigests && (evidence.has_top_bits || !has_top_bits)) continue;
    const bool is_digest = !is_row_of_codes(function.hash);
    if (function.hash == 0 || (evidence.has_hashes && !is_digest)) continue;
    if (is_rust_name(profile.name_of(function))) continue;
    evidence.has_hashes = true;
    evidence.digests += is_digest ? 1 : 0;
    evidence.has_top_bits |= has_top_bits;
  }
  return evidence;
}

}  // namespace proflens
