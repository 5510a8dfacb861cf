#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "coverage/llvm/export.hpp"
#include "coverage/llvm/filter.hpp"
#include "coverage/llvm/listing.hpp"
#include "coverage/llvm/report.hpp"

namespace proflens::cli {

/// `proflens-cov`, which stands in for llvm-cov.
struct CovCommand {
  /// The first is a program, and the others are sources.
  std::vector<std::string> positionals;
  std::vector<std::string> objects;
  std::vector<std::string> sources;
  std::vector<std::string> profiles;
  bool is_profile_empty = false;
  std::vector<std::string> architectures;
  std::string compilation_dir;
  bool checks_build_ids = false;
  std::vector<std::string> ignored_paths;
  /// Each is "FROM,TO".
  std::vector<std::string> equivalences;
  std::string format = "text";
  std::optional<bool> colour;
  std::vector<std::string> demangler;
  uint32_t threads = 0;

  coverage::llvm_cov::ReportColumns columns;
  bool lists_functions = false;

  coverage::llvm_cov::ExportOptions exporting;

  coverage::llvm_cov::ListingOptions listing;
  bool asks_line_counts = false;
  bool asks_counts_or_regions = false;
  std::vector<std::string> names;
  std::vector<std::string> name_patterns;
  coverage::llvm_cov::Thresholds thresholds;
  std::string folder;
  std::string title;
  bool shows_time = true;

  ExitStatus report() const;
  ExitStatus export_data() const;
  ExitStatus show() const;
};

}  // namespace proflens::cli
