#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "workspace/check.hpp"
#include "workspace/lent_file.hpp"
#include "workspace/stored_coverage.hpp"

namespace proflens {

/// The coverage that the page shows: counted from programs and runs, or stored as JSON. Counting is
/// the slow part, so sources, a filter and a patch can change without it.
class OpenCoverage {
 public:
  OpenCoverage(std::vector<LentFile> programs, std::vector<LentFile> profiles);
  explicit OpenCoverage(const LentFile& stored);

  /// Counts the programs again with these profiles. Without any, there is no baseline.
  void set_baseline(std::span<const LentFile> profiles);

  struct Choices {
    /// Only those that a path of the mapping fits are read.
    std::vector<LentFile> sources;
    std::vector<std::string> ignored;
    std::optional<LentFile> patch;
  };
  void make_report(Choices choices);

  /// False if nothing could be counted or read. The diagnostics say why.
  bool has_figures() const { return stored_ || model() != nullptr; }
  /// Null for a stored report, which has only the sums.
  const coverage::Coverage* model() const;
  std::span<const coverage::SourceFile> files() const;
  const coverage::report::Report& report() const { return report_; }
  Provenance provenance() const;
  /// The source at this path of the mapping, if there is one.
  Result<std::optional<std::string>> read_source(const std::string& path) const;
  /// The same, unless it does not fit the mapping or can no longer be read.
  std::optional<std::string> text_of(coverage::FileIndex file) const;

  /// Links that show what is wrong with the programs and the runs.
  Links links(std::string_view site) const;

 private:
  Measurement measure_with(std::span<const LentFile> profiles, const MeasureOptions& options) const;
  std::vector<coverage::report::Source> locate(std::vector<LentFile> candidates);
  void apply_patch(const LentFile& patch);
  void add_fault(std::optional<std::string> file, const Diagnostic& fault);

  std::vector<LentFile> programs_;
  std::vector<LentFile> profiles_;
  Measurement measurement_;
  std::optional<Measurement> baseline_;
  std::optional<StoredCoverage> stored_;
  /// Of a stored report that could not be read.
  std::optional<json::FileDiagnostic> stored_fault_;

  /// By the paths of the mapping.
  std::map<std::string, LentFile> sources_;
  coverage::report::Report report_;
  std::vector<json::FileDiagnostic> faults_of_choices_;
};

}  // namespace proflens
