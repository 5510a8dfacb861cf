#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/releases.hpp"
#include "instr/model/profile.hpp"

// clang has changed how it hashes a function for front-end profiles four times. The version of an
// indexed file tells it which way to use, and a function hashed in another way is discarded.
namespace proflens {

/// The first indexed version of the scheme that this version stands for.
uint32_t hash_scheme_of(uint32_t indexed_version);
/// The releases whose own indexed version has this scheme.
std::span<const Release> releases_with_scheme(uint32_t scheme);

/// The newest scheme differs from the one before only in clearing the top four bits of an MD5.
inline constexpr uint32_t kFullHashScheme = 7;
inline constexpr uint32_t kClippedHashScheme = 13;

/// What the hashes of a front-end profile show of the clang that made them.
class HashEvidence {
 public:
  void add(const NameTable& names, NameId name, uint64_t hash);

  /// Whether any function can be clang's and has a hash, which is all that a scheme affects.
  bool has_hashes() const { return has_small_hash_ || clear_ + full_ > 0; }
  /// Large functions have an MD5 for a hash, with its top bits clear or not.
  bool has_clear_digests() const { return clear_ > 0; }
  /// In a Rust program with no other sign of clang, those with top bits are `#[no_mangle]`
  /// functions.
  bool has_full_digests() const {
    return full_ > 0 && (!has_rust_ || has_small_hash_ || has_full_main_);
  }

  /// Whether more MD5s are clear than chance, at one in 16, would give.
  bool shows_clipping() const;
  /// Whether some top bits are surely clang's. A `#[no_mangle]` function of Rust has them too.
  bool shows_no_clipping() const {
    return full_ > 0 && !has_rust_ && (has_small_hash_ || has_full_main_) && !shows_clipping();
  }

  bool operator==(const HashEvidence&) const = default;

 private:
  uint64_t clear_ = 0;
  uint64_t full_ = 0;
  /// rustc gives no function a small hash, and does not instrument the C `main`.
  bool has_small_hash_ = false;
  bool has_full_main_ = false;
  bool has_rust_ = false;
};

HashEvidence weigh_hashes(const Profile& profile);

}  // namespace proflens
