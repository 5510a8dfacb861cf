#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Coverage mappings with their counts filled in.
namespace proflens::coverage {

/// Both count from 1, and columns count bytes.
struct Position {
  uint32_t line = 0;
  uint32_t column = 0;
  auto operator<=>(const Position&) const = default;
};

/// Numbers the stretches of source in one function: its body, and each macro use or `#include`.
using FileId = uint32_t;
/// An index into Coverage::files.
using FileIndex = uint32_t;

/// Numbered as in llvm-cov's JSON.
enum class RegionKind : uint8_t { Code, Expansion, Skipped, Gap, Branch, Decision, Condition };

/// A region of code, an expansion, a skipped region or a gap. Its end is exclusive.
struct Region {
  Position start;
  Position end;
  /// At most INT64_MAX. One that came out negative is 0.
  uint64_t count = 0;
  FileId file_id = 0;
  /// For an expansion, the file id of what it expands to. Expansions form a tree.
  FileId expanded : 24 = 0;
  RegionKind kind = RegionKind::Code;
};

/// So that a Region has 32 bytes: they are most of the memory.
inline constexpr size_t kMostFileIds = size_t{1} << 24;

/// One outcome of a branch.
struct Side {
  uint64_t count : 63 = 0;
  /// The compiler knew that it cannot be taken, so it is not counted.
  bool is_folded : 1 = false;
};

struct Branch {
  Position start;
  Position end;
  Side if_true;
  Side if_false;
  FileId file_id = 0;
  /// A branch, or a condition of a decision.
  RegionKind kind = RegionKind::Branch;
};

enum class Truth : uint8_t { False, True, NotEvaluated };

/// One way through a decision's conditions.
struct TestVector {
  /// In the order of Decision::conditions.
  std::vector<Truth> conditions;
  bool result = false;
};

struct Condition {
  static constexpr uint32_t kDecides = UINT32_MAX;
  static constexpr uint32_t kRuledOut = UINT32_MAX - 1;

  Position start;
  Position end;
  FileId file_id = 0;
  /// A constant, which is left out of the totals.
  bool is_folded = false;
  /// Two of Decision::executed that show it to change the result alone: the false one first.
  std::optional<std::pair<uint32_t, uint32_t>> independence_pair;
  /// The condition that is evaluated next if this one is false, and if it is true.
  std::array<uint32_t, 2> next{kDecides, kDecides};
};

/// A boolean expression, for MC/DC.
struct Decision {
  Position start;
  Position end;
  FileId file_id = 0;
  /// In the order of the mapping.
  std::vector<Condition> conditions;
  /// Those with the result false first.
  std::vector<TestVector> executed;
};

/// One instantiation of a function.
struct Function {
  /// As llvm-cov gives it: mangled, and with a local function's `file:` unless that is its own.
  std::string_view name;
  /// How often it was entered.
  uint64_t count = 0;
  /// By file id. There is at least one.
  std::span<const FileIndex> files;
  /// The first file id that no expansion leads to.
  FileId main_file_id = 0;
  /// Each in the order of the mapping, and so by file id. There is at least one region.
  std::span<const Region> regions;
  std::span<const Branch> branches;
  std::vector<Decision> decisions;

  FileIndex main_file() const { return files[main_file_id]; }
  std::span<const Region> regions_in(FileId id) const;
  std::span<const Branch> branches_in(FileId id) const;
  /// Where the first region of its body starts. Instantiations of one function agree in it.
  Position start() const;
};

struct SourceFile {
  std::string path;
  /// The functions that have a file id for it, as rising indexes into Coverage::functions.
  std::vector<uint32_t> functions;
};

struct Coverage {
  /// Sorted by path. Each is named by some function.
  std::vector<SourceFile> files;
  /// In the order of the programs and of their records, each once.
  std::vector<Function> functions;
  /// Whether counters are single bytes, which say only whether code ran: a count is one of runs.
  bool is_single_byte = false;
  /// Holds what the functions refer to.
  std::vector<std::unique_ptr<std::pmr::monotonic_buffer_resource>> memory;
};

}  // namespace proflens::coverage
