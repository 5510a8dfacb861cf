// A function's samples as one flat list, in which each callee is followed by what it holds. Lists
// are kept in one order, so that adding two of them is a single pass over both.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/names/name_table.hpp"

namespace proflens::sample {

/// Lines from the start of a function, or the number of a probe.
struct Place {
  uint32_t offset = 0;
  uint32_t discriminator = 0;

  auto operator<=>(const Place&) const = default;
};

/// A binary file cannot hold a larger one.
inline constexpr uint32_t kLargestOffset = 0xffff;

/// "12", or "12.3".
std::string to_text(Place place);

/// In the order in which a body holds them, but that each line is followed by its targets.
enum class EntryKind : uint8_t { Checksum, Attributes, Head, Line, Target, Callee, Type };

/// Bits of an `Attributes` entry.
inline constexpr uint64_t kShouldBeInlined = 2;
inline constexpr uint64_t kCopiedIntoBase = 4;

struct Entry {
  /// A count or, of a callee, its total. The first three kinds are left out where they are 0.
  uint64_t value = 0;
  Place place;
  NameId name = kNoName;
  /// The function itself is a callee of depth 0.
  uint16_t depth = 0;
  EntryKind kind = EntryKind::Callee;

  bool is_count() const { return kind > EntryKind::Attributes; }
};

using Entries = std::vector<Entry>;

/// The first of these entries, with all that it holds.
inline std::span<const Entry> first_tree_of(std::span<const Entry> entries) {
  size_t size = 1;
  while (size < entries.size() && entries[size].depth > entries[0].depth) ++size;
  return entries.first(size);
}

/// What adding up could not keep.
struct Losses {
  bool has_overflow = false;
  bool has_conflict = false;
  /// The totals of the bodies that gave way to one with another checksum.
  uint64_t dropped_samples = 0;
};

/// Whether `normalize` would change nothing.
bool is_normal(std::span<const Entry> entries, const NameTable& names);

/// Sorts entries that came in any order, and adds up those for one thing. Of namesakes with
/// different checksums, it keeps the one with the most samples.
void normalize(Entries& entries, const NameTable& names, Losses& losses);

/// Adds two sorted lists into `sums`. Namesakes with different checksums stay side by side, so that
/// `normalize` can choose among them once all inputs are in. Returns whether there are any.
bool add_entries(std::span<const Entry> one, std::span<const Entry> other, const NameTable& names,
                 Entries& sums, Losses& losses);

void multiply(Entries& entries, uint64_t weight, Losses& losses);

}  // namespace proflens::sample
