// The pieces of the text format that more than its reader must know.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "sample/model/profile.hpp"

namespace proflens::sample {

inline constexpr std::string_view kChecksumLine = "!CFGChecksum:";
inline constexpr std::string_view kAttributesLine = "!Attributes:";
inline constexpr std::string_view kFlatLine = "!Flat";
inline constexpr std::string_view kTypesWord = "vtables ";

struct Context {
  std::vector<Caller> callers;
  NameId name = kNoName;

  bool has_wide_offsets() const {
    return std::ranges::any_of(callers,
                               [](const Caller& one) { return one.place.offset > kLargestOffset; });
  }
};

std::optional<Place> parse_place(std::string_view text);

/// Takes "[main:3 @ f:2.1 @ leaf]".
std::optional<Context> parse_context(std::string_view text,
                                     const std::function<NameId(std::string_view)>& id_of);

struct NamedCount {
  std::string_view name;
  uint64_t count = 0;
};

/// Takes the first "name:count" off a list. A name may hold spaces and colons, and ends at the
/// first colon that a whole number follows.
std::optional<NamedCount> take_named_count(std::string_view& list);

/// The inverse of `Profile::spelling_of`.
NameId intern_spelling(std::string_view text, Profile& profile);

/// Whether the text format gives the name back, wherever it stands.
bool can_spell(std::string_view name);

}  // namespace proflens::sample
