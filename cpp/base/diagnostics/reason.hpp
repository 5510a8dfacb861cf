#pragma once

#include <compare>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

#include "base/diagnostics/code.hpp"

namespace proflens {

/// Each kind of input brings an enumeration of its messages, and their table in the same order.
template <typename Enumeration>
concept Catalogued = requires(Enumeration value) { catalogue_of(value); };

/// A row's number in its table, written as the enumerator that stands for the row.
struct CatalogueRow {
  template <typename Enumeration>
  constexpr CatalogueRow(Enumeration name) : number(static_cast<size_t>(name)) {}

  size_t number;
};

/// Messages and advice are templates: `{fact}` is a fact's value, `{fact|noun}` a number with its
/// noun in singular or plural, and `[...]` a part that is left out when it names an absent fact.
/// A private fact may stand only in such a part.
struct ReasonEntry {
  CatalogueRow row;
  std::string_view id;
  Code code;
  Severity severity;
  /// LLVM's `instrprof_error` for the same fault, if it has one.
  std::string_view llvm_error;
  std::string_view message;
  /// One piece of advice to a line.
  std::string_view advice;
};

/// One message, of whichever catalogue. A code has one reason or several.
class Reason {
 public:
  Reason(Catalogued auto name) : entry_(&catalogue_of(name)[static_cast<size_t>(name)]) {}
  explicit Reason(const ReasonEntry& entry) : entry_(&entry) {}

  const ReasonEntry& entry() const { return *entry_; }
  friend auto operator<=>(Reason, Reason) = default;

 private:
  const ReasonEntry* entry_;
};

inline const ReasonEntry& entry_of(Reason reason) { return reason.entry(); }

inline constexpr std::string_view kDamageAdvice =
    "the file was damaged after it was written, or by a fault in the program: copy it again in "
    "binary mode, or run the program again";

}  // namespace proflens
