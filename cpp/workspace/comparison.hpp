#pragma once

#include <optional>
#include <span>
#include <vector>

#include "instr/compare/gate.hpp"
#include "instr/report/diff.hpp"
#include "instr/report/file_json.hpp"
#include "workspace/aligned_samples.hpp"
#include "workspace/file_report.hpp"

namespace proflens {
namespace json {

struct Judgement {
  FileReport base;
  FileReport new_;
  bool passed = false;
  Spliced<Findings> findings;
  JSON_INLINE_FIELDS(base, new_, passed, findings)
};

}  // namespace json

struct CompareOptions {
  /// Without one: the plain records, unless neither profile has any.
  std::optional<Layer> layer;
  json::Spliced<Thresholds> thresholds;
  /// In percent of the base's counts.
  std::optional<double> max_stale;
  JSON_FIELDS(CompareOptions, layer, thresholds, max_stale)
  bool operator==(const CompareOptions&) const = default;
};

/// An empty file is an error here, as there is nothing to compare without it.
inline constexpr ExamineOptions kExamineToCompare{.empty_is_error = true};

/// An error unless the two, which have no error of their own, count the same kind of thing.
std::optional<Diagnostic> why_incomparable(const Inspection& base, const Inspection& next);

/// What changed from one profile to another, and whether that passes. The files must outlive it.
class Comparison {
 public:
  Comparison(const Inspection& base, const Inspection& next, const CompareOptions& options);

  Comparison(const Comparison&) = delete;
  Comparison& operator=(const Comparison&) = delete;

  const Inspection& base() const { return base_; }
  const Inspection& next() const { return next_; }
  /// Absent if one of the files has an error, or they are of different kinds.
  const std::optional<Diff>& diff() const { return diff_; }
  const Findings& findings() const { return findings_; }
  bool passed() const { return diff_ && !findings_.reaches(Severity::Error); }
  json::Judgement judgement() const;
  /// Indices into the changes of the diff, valid until the next call.
  std::span<const uint32_t> select(const ChangeQuery& query);
  /// The counters of one change side by side or, of samples, its lines.
  Listing<json::CounterRow> counters_of(const Change& change) const;

 private:
  const Inspection& base_;
  const Inspection& next_;
  std::optional<AlignedSamples> aligned_;
  std::optional<Diff> diff_;
  Findings findings_;
  std::optional<ChangeQuery> query_;
  std::vector<uint32_t> selected_;
};

}  // namespace proflens
