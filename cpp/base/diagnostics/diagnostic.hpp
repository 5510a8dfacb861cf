#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/bytes/numbers.hpp"
#include "base/diagnostics/place.hpp"
#include "base/diagnostics/reason.hpp"

namespace proflens {

using FactValue = std::variant<uint64_t, Hex, Count, std::string, std::vector<std::string>>;

struct Fact {
  std::string name;
  FactValue value;
  /// Names, paths, binary ids and the user's text: shared only if the user chooses.
  bool is_private = false;
  bool operator==(const Fact&) const = default;
};

/// A finding. It holds no prose: wording.hpp derives that from the reason and the facts.
struct Diagnostic {
  explicit Diagnostic(Reason cause);

  Diagnostic&& at(SectionId where, ByteRange bytes) &&;
  Diagnostic&& at_line(uint64_t number) &&;
  Diagnostic&& with(std::string_view name, FactValue value) &&;
  Diagnostic&& with(std::string_view name, std::string_view text) &&;
  Diagnostic&& with(std::string_view name, const std::string& text) &&;
  Diagnostic&& with(std::string_view name, const char* text) &&;
  Diagnostic&& with_private(std::string_view name, FactValue value) &&;
  /// Adds the function's name, unless it is empty because none is known.
  Diagnostic&& in_function(std::string_view name) &&;
  /// The offending value and what it may not pass.
  Diagnostic&& beyond(uint64_t value, uint64_t bound) &&;
  Diagnostic&& reported_by_llvm_as(std::string_view name) &&;

  Code code() const { return entry_of(reason).code; }
  const Fact* find_fact(std::string_view name) const;
  bool operator==(const Diagnostic&) const = default;

  Reason reason;
  Severity severity;
  std::string_view llvm_error;
  std::optional<SectionId> section;
  std::optional<ByteRange> range;
  std::optional<uint64_t> line;
  std::vector<Fact> facts;
};

/// The user's text, cut to a length that suits a fact.
std::string excerpt(std::string_view text);

}  // namespace proflens
