#pragma once

#include <span>
#include <string>
#include <vector>

#include "coverage/model.hpp"
#include "coverage/report/markers.hpp"

// All that is counted in one source file. Each thing is there once, with the sum of its counts in
// all instantiations, and the file's totals are nothing but a count of these lists.
namespace proflens::coverage::report {

/// The end is exclusive.
struct Span {
  Position start;
  Position end;
};

/// What is in a macro stands where the function uses the outermost macro, once for each use.
struct Place {
  static constexpr FileIndex kNoMacro = UINT32_MAX;

  Position start;
  Position end;
  /// Where it is in the macro's definition.
  FileIndex macro_file = kNoMacro;
  Position in_macro;

  bool is_in_macro() const { return macro_file != kNoMacro; }
};

struct ListedFunction {
  /// Of its body.
  Span span;
  /// The least of its instantiations' symbols, mangled.
  std::string_view name;
  uint64_t count = 0;
  uint32_t instantiations = 0;
};

struct ListedRegion {
  Place place;
  uint64_t count = 0;
};

/// A side is folded if it is in every instantiation. At least one side is not.
struct ListedBranch {
  Place place;
  Side if_true;
  Side if_false;

  Figure figure() const;
};

struct ListedCondition {
  Place place;
  bool is_covered = false;
};

/// Each list is in the order of the source. Names refer to the Coverage.
struct FileListing {
  LineCounts lines;
  std::vector<ListedFunction> functions;
  std::vector<ListedRegion> regions;
  std::vector<ListedBranch> branches;
  std::vector<ListedCondition> conditions;
  /// The stretches of text that never ran. They do not overlap.
  std::vector<Span> missed_text;
  Totals totals;
  /// What markers took out of the lists, and which lines with code those are.
  Totals excluded;
  LineSet excluded_lines;
};

/// Some formats have no place for regions and conditions, which are most of the work.
enum class Depth { WithoutRegions, Full };

/// `exclusions` has an entry for each file, since a marker can stand in a macro's definition.
FileListing list_file(const Coverage& coverage, FileIndex file,
                      std::span<const Exclusions> exclusions, Depth depth);

}  // namespace proflens::coverage::report
