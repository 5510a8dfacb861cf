#include "instr/merge/hash_scheme.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "instr/model/front_end_hash.hpp"

namespace proflens {
namespace {

constexpr std::array<uint32_t, 5> kSchemes = {1, 5, 6, kFullHashScheme, kClippedHashScheme};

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

void HashEvidence::add(const NameTable& names, NameId name, uint64_t hash) {
  // No MD5 is this small, but a number in a profile that was typed can be.
  constexpr uint64_t kSmallestDigest = uint64_t{1} << 32;
  if (hash == 0) return;
  if (hash < kSmallestDigest || is_row_of_codes(hash)) {
    if (!has_small_hash_) has_small_hash_ = !is_rust_name(names.text(name));
  } else if (is_rust_name(names.text(name))) {
    has_rust_ = true;
  } else if (has_top_bits(hash)) {
    ++full_;
    has_full_main_ |= names.text(name) == "main";
  } else {
    ++clear_;
  }
}

bool HashEvidence::shows_clipping() const {
  // Chernoff's bound puts the chance below e^-11, which four clear digests of four just reach.
  constexpr double kLeastSurprise = 11;
  constexpr double kChance = 1.0 / 16;
  const auto all = static_cast<double>(clear_ + full_);
  const auto surprise = [&](uint64_t digests, double chance) {
    const auto count = static_cast<double>(digests);
    return digests == 0 ? 0 : count * std::log(count / (all * chance));
  };
  return static_cast<double>(clear_) > all * kChance &&
         surprise(clear_, kChance) + surprise(full_, 1 - kChance) >= kLeastSurprise;
}

HashEvidence weigh_hashes(const Profile& profile) {
  HashEvidence evidence;
  if (profile.has(flags::kIr)) return evidence;
  for (const Function& function : profile.functions)
    evidence.add(profile.names, function.name, function.hash);
  return evidence;
}

}  // namespace proflens
