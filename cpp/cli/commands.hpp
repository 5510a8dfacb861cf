#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/diagnostics/printer.hpp"
#include "base/releases.hpp"
#include "heap/report/explorer.hpp"
#include "instr/merge/options.hpp"
#include "instr/report/show.hpp"
#include "sample/report/show.hpp"
#include "workspace/merge.hpp"
#include "workspace/severities.hpp"

namespace proflens::cli {

enum ExitStatus { Fine = 0, Fault = 1, WrongUsage = 2, ClosedPipe = 141 };

/// Whoever read standard output has seen enough, as `head` does. The status is that of SIGPIPE.
struct ReaderLeft : std::exception {};

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct CheckCommand {
  std::vector<std::string> inputs;
  std::string format = "text";
  bool verbose = false;
  bool strict = false;
  Severities severities;
  std::optional<std::string> site;
  bool link_has_names = false;
  /// 0 chooses by the machine.
  uint32_t threads = 0;
  const Release* consumer = nullptr;

  ExitStatus run() const;
};

struct ShowCommand {
  std::string input;
  /// With the records of a run that has only counters.
  std::vector<std::string> programs;
  std::string output = "-";
  bool json = false;
  bool csv = false;
  const Release* consumer = nullptr;
  ShowOptions options;
  sample::ShowOptions for_samples;
  /// The MemProf data, and not the counters.
  bool memory = false;
  bool allocation_sites = false;
  std::optional<heap::SiteOrder> site_order;
  /// Programs and profiles that have the names of a heap profile's frames.
  std::vector<std::string> name_lenders;

  bool asks_for_sites() const { return allocation_sites || site_order || !name_lenders.empty(); }

  ExitStatus run() const;
};

struct MergeCommand {
  std::vector<std::string> inputs;
  std::vector<std::string> weighted_inputs;
  std::vector<std::string> input_lists;
  /// Files that lend their names to salvaged inputs.
  std::vector<std::string> name_lenders;
  /// With the records of runs that have only counters.
  std::vector<std::string> programs;
  std::string output;
  std::string report;
  /// 0 chooses by the machine.
  uint32_t threads = 0;
  /// A file with symbols for a sample profile, one to a line.
  std::string symbol_list;
  MergePlan plan;
  Severities severities;
  bool only_lists_inputs = false;

  ExitStatus run() const;
};

/// The profiles below a folder, as `merge` adds them up. The merge's findings go to the printer.
Inspection merge_folder(const std::string& folder, const ExamineOptions& options,
                        DiagnosticPrinter& printer);

struct OrderCommand {
  std::string input;
  std::string output = "-";
  uint32_t test_traces = 0;

  ExitStatus run() const;
};

struct ExplainCommand {
  std::string code;

  ExitStatus run() const;
};

}  // namespace proflens::cli
