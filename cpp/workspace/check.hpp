#pragma once

#include <cstdint>
#include <map>

#include "input/found_files.hpp"
#include "instr/formats/name_cache.hpp"
#include "workspace/cross_check.hpp"
#include "workspace/inspection.hpp"
#include "workspace/link/collector.hpp"
#include "workspace/measurement.hpp"
#include "workspace/severities.hpp"

namespace proflens {

struct CheckOptions {
  const Release* consumer = nullptr;
  /// Whether there is more than one file. Among others, a run without counts is only a note.
  bool are_several = true;
  bool wants_link = false;
  /// For runs that hold only counters. It must outlive the check.
  const raw::RecordSource* record_source = nullptr;
  Severities severities;
};

/// Whole addresses. Only the second holds names of files and functions, and binary ids.
struct Links {
  std::string plain;
  std::string named;
  JSON_FIELDS(Links, plain, named)
};

/// Examines files one by one and then together, and keeps none of them.
class Check {
 public:
  explicit Check(const CheckOptions& options);

  /// Before the profiles. It says what is wrong with the programs, and between them and those.
  void add_programs(Measurement measurement);
  /// The first half of adding a file, which threads may do side by side.
  Inspection examine(std::string_view name, Bytes bytes);
  Inspection add(Inspection file, Bytes bytes);
  Inspection add(std::string_view name, Bytes bytes) { return add(examine(name, bytes), bytes); }
  /// For a file whose bytes the host could not hand over.
  Inspection reject(std::string_view name, uint64_t size, Diagnostic why);
  /// Ends the check. `set_aside` are the files that were found beside the inputs.
  void conclude(std::vector<SetAsideFile> set_aside);

  uint64_t files() const { return files_; }
  uint64_t with_errors() const { return with_errors_; }
  uint64_t with_warnings() const { return with_warnings_; }
  const Measurement& measurement() const { return measurement_; }
  const std::vector<SetAsideFile>& set_aside() const { return set_aside_; }
  /// About the files together.
  const Findings& findings() const { return findings_; }
  /// A strict check fails on warnings too.
  bool passed(bool is_strict) const;
  /// A link to the site at this address that shows the outcome.
  std::string link(std::string_view site, bool with_names) const {
    return collector_.link(site, with_names);
  }
  Links links(std::string_view site) const { return {link(site, false), link(site, true)}; }

 private:
  Inspection count(Inspection file, Bytes bytes);

  CheckOptions options_;
  NameCache names_;
  CrossCheck together_;
  Measurement measurement_;
  /// The profiles that none of the programs wrote, by name.
  std::map<std::string, Diagnostic, std::less<>> foreign_;
  link::Collector collector_;
  uint64_t files_ = 0;
  uint64_t with_errors_ = 0;
  uint64_t with_warnings_ = 0;
  std::vector<SetAsideFile> set_aside_;
  Findings findings_;
};

}  // namespace proflens
