#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"

namespace proflens {

/// The diagnostics of one file or one merge. Past a limit for each code it only counts.
class Findings {
 public:
  void add(Diagnostic diagnostic);
  void add_all(const Findings& other);
  /// A copy with only the diagnostics that `edit` gives back.
  Findings rewritten(const std::function<std::optional<Diagnostic>(Diagnostic)>& edit) const;

  const std::vector<Diagnostic>& kept() const { return kept_; }
  /// How many were counted but not kept, for each code that has any.
  const std::map<Code, uint64_t>& omitted() const { return omitted_; }
  bool reaches(Severity severity) const { return worst_ && *worst_ >= severity; }
  bool has(Code code) const { return kept_by_code_.contains(code); }
  const Diagnostic* first_error() const;
  bool operator==(const Findings&) const = default;

 private:
  std::vector<Diagnostic> kept_;
  std::map<Code, uint64_t> kept_by_code_;
  std::map<Code, uint64_t> omitted_;
  std::optional<Severity> worst_;
};

}  // namespace proflens
