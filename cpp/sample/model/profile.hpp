#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/cutoffs.hpp"
#include "base/names/name_table.hpp"
#include "sample/model/body.hpp"

namespace proflens::sample {

/// What a profile says of itself, as bits.
enum Trait : uint32_t {
  /// Each function stands once for each chain of callers.
  Contexts = 1 << 0,
  /// Places are pseudo probes, and functions have checksums.
  Probes = 1 << 1,
  FlowSensitive = 1 << 2,
  /// A function that it lacks need not be cold.
  Partial = 1 << 3,
  PreInlined = 1 << 4,
  VTables = 1 << 5,
  /// Names are stored as their hashes.
  Hashed = 1 << 6,
  /// A whole context is one hash, as LLVM 13 wrote it.
  HashedContexts = 1 << 7,
  /// Some hashed name ends in `.__uniq.N`, so the compiler must not strip that.
  UniqueSuffixes = 1 << 8,
  Compressed = 1 << 9,
  CompressedSymbols = 1 << 10,
  /// Functions without inlined callees are stored apart.
  SplitLayout = 1 << 11,
  // No file states these two. The readers note them, which spares a writer the search.
  HasAttributes = 1 << 12,
  /// Some offset is above `kLargestOffset`.
  WideOffsets = 1 << 13,
};

inline constexpr std::string_view kUniqueSuffix = ".__uniq.";

struct TraitDescription {
  Trait trait;
  std::string_view id;
  std::string_view label;
  /// The first LLVM release that knows it.
  std::string_view since;
};

inline constexpr TraitDescription kTraits[] = {
    {Contexts, "contexts", "calling contexts", "13"},
    {Probes, "probes", "pseudo probes", "12"},
    {FlowSensitive, "flow-sensitive", "flow-sensitive discriminators", "13"},
    {Partial, "partial", "the mark of a partial profile", "11"},
    {PreInlined, "pre-inlined", "inlining decisions", "14"},
    {VTables, "vtables", "vtable counts", "22"},
    {Hashed, "hashed", "hashed names", "11"},
    {Compressed, "compressed", "compression", "10"},
    {SplitLayout, "split-layout", "a split layout", "10"},
};

/// One step of a context: a function, and where it makes the next call.
struct Caller {
  NameId name = kNoName;
  Place place;
};

struct Function {
  /// The outermost first. Empty unless the profile has contexts.
  std::vector<Caller> callers;
  Entries entries;

  Body body() const { return Body(entries); }
  NameId name() const { return entries[0].name; }
  uint64_t total() const { return entries[0].value; }
};

struct Summary {
  /// Of all lines. It wraps at 2^64, as LLVM's does.
  uint64_t total = 0;
  uint64_t largest_line = 0;
  uint64_t largest_head = 0;
  uint64_t lines = 0;
  uint64_t functions = 0;
  std::vector<CutoffEntry> cutoffs;

  /// A function is hot if one of its lines reaches this.
  uint64_t hot_threshold() const;
};

struct Profile {
  uint32_t traits = 0;
  /// A name of which only the hash is known has no text.
  NameTable names;
  std::vector<Function> functions;
  /// All functions of the program, sampled or not, if the profile lists them. Sorted.
  std::vector<std::string> symbols;
  /// As the file has it, if it has one.
  std::optional<Summary> stored_summary;

  bool has(uint32_t trait) const { return (traits & trait) != 0; }

  /// The name or, if only that is known, its hash in decimal.
  std::string spelling_of(NameId name) const;
  /// "main:3 @ f:2.1 @ leaf" for a context, and otherwise the name.
  std::string context_of(const Function& function) const;
  /// What tells a function from others, in any profile.
  uint64_t key_of(std::span<const Caller> callers, NameId name) const;
  uint64_t key_of(const Function& function) const {
    return key_of(function.callers, function.name());
  }
};

}  // namespace proflens::sample
