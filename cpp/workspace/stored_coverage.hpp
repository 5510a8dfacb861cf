#pragma once

#include <deque>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "workspace/coverage_report.hpp"

namespace proflens {

/// Whether a file with this start is the JSON of `proflens coverage`.
bool is_stored_coverage(Bytes start);

/// That JSON, read back. Its totals are counted anew from its lists.
class StoredCoverage {
 public:
  static Result<StoredCoverage> read(std::string_view text);

  /// All that it names, macros' files included. They have no functions.
  const std::vector<coverage::SourceFile>& files() const { return files_; }
  const Provenance& provenance() const { return provenance_; }
  /// Null if it was stored without the source of this file.
  const std::string* text_of(const std::string& path) const;

  /// It refers to this. Markers apply as they did when it was written.
  coverage::report::Report report(const coverage::report::Request& request) const;

 private:
  class Reader;

  std::vector<coverage::SourceFile> files_;
  coverage::report::Report whole_;
  Provenance provenance_;
  std::map<std::string, std::string> texts_;
  /// What the rest refers to.
  std::shared_ptr<nlohmann::json> head_;
  std::unique_ptr<std::deque<std::string>> names_ = std::make_unique<std::deque<std::string>>();
};

}  // namespace proflens
