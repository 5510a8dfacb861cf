#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "instr/explore/layer.hpp"

// The figures of `llvm-profdata overlap`. diff.hpp has the comparison that names culprits.
namespace proflens {

/// One figure for the counters, and then one for each kind of value.
using Measures = std::array<double, 1 + kValueKinds.size()>;

struct OverlapPart {
  /// Functions, or the counters of one function.
  uint64_t entries = 0;
  Measures shares{};
};

struct OverlapFigures {
  Measures base_sums{};
  Measures test_sums{};
  OverlapPart overlapping;
  OverlapPart mismatched;
  OverlapPart only_in_test;
};

struct FunctionOverlap {
  /// An index into the test profile's functions.
  uint32_t function;
  OverlapFigures figures;
};

struct OverlapOptions {
  /// The records of an IR profile that are compared.
  Layer layer = Layer::Plain;
  /// A function gets figures of its own if its name contains this, or a count reaches the cutoff.
  std::string function;
  uint64_t value_cutoff = UINT64_MAX;
};

struct Overlap {
  OverlapFigures program;
  std::vector<FunctionOverlap> functions;
};

Overlap overlap_of(const Profile& base, const Profile& test, const OverlapOptions& options);

}  // namespace proflens
