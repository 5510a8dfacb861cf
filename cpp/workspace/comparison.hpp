#pragma once

#include <optional>
#include <span>
#include <vector>

#include "instr/compare/gate.hpp"
#include "instr/report/diff.hpp"
#include "instr/report/file_json.hpp"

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
  JSON_FIELDS(CompareOptions, layer, thresholds)
  bool operator==(const CompareOptions&) const = default;
};

/// An empty file is an error here, as there is nothing to compare without it.
inline constexpr ExamineOptions kExamineToCompare{.empty_is_error = true};

/// What changed from one profile to another, and whether that passes. The files must outlive it.
class Comparison {
 public:
  Comparison(const Examination& base, const Examination& next, const CompareOptions& options);

  const Examination& base() const { return base_; }
  const Examination& next() const { return next_; }
  /// Absent if one of the files has an error.
  const std::optional<Diff>& diff() const { return diff_; }
  const Findings& findings() const { return findings_; }
  bool passed() const { return diff_ && !findings_.reaches(Severity::Error); }
  json::Judgement judgement() const;
  /// Indices into the changes of the diff, valid until the next call.
  std::span<const uint32_t> select(const ChangeQuery& query);

 private:
  const Examination& base_;
  const Examination& next_;
  std::optional<Diff> diff_;
  Findings findings_;
  std::optional<ChangeQuery> query_;
  std::vector<uint32_t> selected_;
};

}  // namespace proflens
