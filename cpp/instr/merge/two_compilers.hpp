#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "instr/merge/account.hpp"
#include "instr/merge/record_store.hpp"

namespace proflens {

/// An input, and the hash that a function has in it.
struct HashedIn {
  InputId input;
  uint64_t hash;

  auto operator<=>(const HashedIn&) const = default;
};

/// Gathers the differences that come of two compilers into one finding.
class TwoCompilers {
 public:
  TwoCompilers(const Account& account, bool is_ir) : account_(account), is_ir_(is_ir) {}

  /// Whether the compilers of the two inputs are enough to give one function these two hashes.
  bool explain(HashedIn one, HashedIn other) const;
  /// Counts a function that they do explain.
  void add(std::string_view function, HashedIn one, HashedIn other);

  /// IR runs of two raw versions that add up are a finding even if every hash agrees.
  std::optional<Diagnostic> finding(const RecordStore& store) const;

 private:
  const Account& account_;
  bool is_ir_;
  uint64_t functions_ = 0;
  std::string_view example_;
  HashedIn older_{};
  HashedIn newer_{};
};

/// The releases that can have written the newest profile in an input that has functions.
std::span<const Release> writers_of(const InputAccount& input);

}  // namespace proflens
