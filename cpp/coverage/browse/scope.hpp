#pragma once

#include <span>
#include <vector>

#include "coverage/report/listing.hpp"

// The part of the code that a reader has opened: a file, one instantiation of a function in it, or
// what a macro expands to at one use, however deeply nested.
namespace proflens::coverage::browse {

/// The body of one instantiation, or one expansion in it.
struct Stretch {
  uint32_t function = 0;
  FileId id = 0;
};

/// The stretches that are shown as one, with the sums of their counts. All lie in one file.
using Scope = std::vector<Stretch>;

/// The bodies of all instantiations in the file.
Scope bodies_in(const Coverage& coverage, FileIndex file);
/// What the macro that is used at this place expands to. Empty if none is.
Scope expansion_at(const Coverage& coverage, const Scope& scope, Position use);
/// Where the scope uses macros, in the order of the source.
std::vector<report::Span> macro_uses_in(const Coverage& coverage, const Scope& scope);

/// For a scope that is not empty.
FileIndex file_of(const Coverage& coverage, const Scope& scope);
report::LineRange lines_spanned(const Coverage& coverage, const Scope& scope);
/// It counts the scope as if it were all that its file has.
report::FileListing list_scope(const Coverage& coverage, const Scope& scope,
                               std::span<const report::Exclusions> exclusions);

struct FoundDecision {
  uint32_t function = 0;
  const Decision* decision = nullptr;
};

/// Those with a condition that stands on this line, or in a macro that is used on it.
std::vector<FoundDecision> decisions_on(const Coverage& coverage, const Scope& scope,
                                        uint32_t line);

}  // namespace proflens::coverage::browse
