#pragma once

#include <cstdint>
#include <string>

#include "cli/commands.hpp"
#include "instr/compare/gate.hpp"
#include "instr/compare/overlap.hpp"

namespace proflens::cli {

struct OverlapCommand {
  std::string base;
  std::string test;
  std::string output = "-";
  bool context_sensitive = false;
  OverlapOptions options;
  /// For sample profiles, in millionths.
  uint64_t similarity_cutoff = 0;

  ExitStatus run() const;
};

struct DiffCommand {
  std::string before;
  std::string after;
  bool json = false;
  bool context_sensitive = false;
  uint64_t top = 10;
  std::string function;
  Thresholds thresholds;
  std::optional<double> max_stale;

  ExitStatus run() const;
};

}  // namespace proflens::cli
