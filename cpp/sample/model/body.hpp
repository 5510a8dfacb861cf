#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sample/model/entries.hpp"

namespace proflens::sample {

struct Line {
  Place place;
  uint64_t samples = 0;
  std::span<const Entry> targets;
};

/// Over a body's own lines and those of all its callees.
struct LineTotals {
  uint64_t lines = 0;
  uint64_t samples = 0;
  uint64_t largest = 0;
  /// The lines that reach the threshold that was given.
  uint64_t hot_lines = 0;
  uint64_t callees = 0;
};

/// A view of a function or of an inlined callee, in normalized entries.
class Body {
 public:
  /// It is the first of these entries.
  explicit Body(std::span<const Entry> from) : entries_(first_tree_of(from)) {}

  std::span<const Entry> entries() const { return entries_; }
  NameId name() const { return entries_[0].name; }
  /// Where it is called.
  Place place() const { return entries_[0].place; }
  /// As it is stored, which need not be the sum of the lines.
  uint64_t total() const { return entries_[0].value; }
  uint64_t head() const { return value_of(EntryKind::Head); }
  uint64_t checksum() const { return value_of(EntryKind::Checksum); }
  uint64_t attributes() const { return value_of(EntryKind::Attributes); }

  /// Its own lines, each followed by its call targets.
  std::span<const Entry> line_entries() const;
  uint64_t line_count() const;
  void for_each_line(const auto& visit) const {
    for (std::span<const Entry> rest = line_entries(); !rest.empty();) {
      size_t size = 1;
      while (size < rest.size() && rest[size].kind == EntryKind::Target) ++size;
      visit(Line{rest[0].place, rest[0].value, rest.subspan(1, size - 1)});
      rest = rest.subspan(size);
    }
  }
  /// By their places.
  std::vector<Body> callees() const;
  /// The counts of vtables, by their places.
  std::span<const Entry> types() const;
  std::span<const Entry> types_at(Place place) const;

  LineTotals line_totals(uint64_t hot_threshold = 0) const;
  /// How often it was entered, as LLVM guesses that from its first line. Only a context's head is
  /// taken as it is.
  uint64_t estimated_entries(bool trusts_head) const;

 private:
  uint64_t value_of(EntryKind kind) const;

  std::span<const Entry> entries_;
};

}  // namespace proflens::sample
