#pragma once

#include <cstdint>
#include <span>

#include "profile/profile.hpp"
#include "releases/releases.hpp"

// clang has changed how it hashes a function for front-end profiles four times. The version of an
// indexed file tells it which way to use, and a function hashed in another way is discarded.
namespace proflens {

/// The first indexed version of the scheme that this version stands for.
uint32_t hash_scheme_of(uint32_t indexed_version);
/// The releases whose own indexed version has this scheme.
std::span<const Release> releases_with_scheme(uint32_t scheme);

/// The newest scheme differs from the one before only in clearing the top four bits of an MD5.
inline constexpr uint32_t kClippedHashScheme = 13;

/// What the hashes of a front-end profile show of the clang that made them.
struct HashEvidence {
  /// Whether any function can be clang's and has a hash, which is all that a scheme affects.
  bool has_hashes = false;
  /// Functions large enough to have an MD5 for a hash. Counting stops when there are plenty.
  uint64_t digests = 0;
  bool has_top_bits = false;

  bool suggests_clipped_hashes() const { return digests > 0 && !has_top_bits; }
  /// Each MD5 has its top bits clear by chance one time in 16.
  bool is_weak() const { return suggests_clipped_hashes() && digests < 4; }
};

HashEvidence weigh_hashes(const Profile& profile);

}  // namespace proflens
