#pragma once

#include <cstdint>
#include <span>

#include "instr/merge/account.hpp"

namespace proflens {

/// The releases that can have written this profile of the input. For text, all.
std::span<const Release> writers_of(const InputAccount& input, const ProfileTraits& traits);

/// Whether a profile numbers its MC/DC test vectors as LLVM 18 did. Text does not say.
std::optional<bool> has_early_bitmaps(const InputAccount& input, const ProfileTraits& traits);

uint64_t merged_flags(const InputAccounts& inputs);

/// Reports inputs whose counters mean different things: an error, unless mixing is allowed.
void judge_kinds(bool allow_mixed, Account& account);

/// What each of two profiles has, if their counters mean different things.
std::optional<std::pair<const char*, const char*>> differing_kinds(uint64_t flags, uint64_t other);

}  // namespace proflens
