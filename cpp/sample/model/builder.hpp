#pragma once

#include <ankerl/unordered_dense.h>

#include <cstdint>
#include <map>
#include <span>

#include "base/diagnostics/findings.hpp"
#include "sample/model/profile.hpp"

namespace proflens::sample {

/// Collects the functions of a profile, however often and in whatever order each comes.
class Builder {
 public:
  /// The profile must outlive it.
  explicit Builder(Profile& profile);

  /// Takes a function's entries in any order, so long as each follows the callee that holds it.
  void append(std::span<const Caller> callers, std::span<const Entry> entries) {
    append(profile_.key_of(callers, entries[0].name), callers, entries);
  }
  void append(uint64_t key, std::span<const Caller> callers, std::span<const Entry> entries);
  /// Adds a normalized function to what is there, in memory that grows only with the sum. Not for a
  /// builder that has been appended to.
  void add(Function function);
  void multiply(Function& function, uint64_t weight);
  bool has(uint64_t key) const { return places_.contains(key); }

  /// Normalizes the functions, and tells what was lost.
  void finish(Findings& findings);
  /// For functions that were changed behind its back.
  void assume_any_order();

 private:
  void note(uint64_t key, const Losses& losses);

  Profile& profile_;
  /// By the key of a function.
  ankerl::unordered_dense::map<uint64_t, uint32_t> places_;
  /// The keys of the functions that are not normalized.
  ankerl::unordered_dense::set<uint64_t> disordered_;
  std::map<uint64_t, Losses> losses_;
  Entries scratch_;
};

}  // namespace proflens::sample
