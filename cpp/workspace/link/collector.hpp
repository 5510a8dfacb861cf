#pragma once

#include <map>
#include <string>
#include <string_view>

#include "workspace/inspection.hpp"
#include "workspace/link/shared_report.hpp"

namespace proflens::link {

struct Evidence {
  SharedFile file;
  /// How long the file is, or can be believed to have been.
  uint64_t extent;
};

/// Gathers the evidence for a link while files are checked. What it keeps does not grow with them.
class Collector {
 public:
  explicit Collector(const Release* consumer);

  /// `file` is what `examine` made of the bytes.
  void add(const Inspection& file, Bytes bytes);
  void add_together(const Findings& findings);

  /// Without names it has no private fact, and less evidence if that keeps it short enough.
  std::string link(std::string_view site, bool with_names) const;

 private:
  struct Allowance {
    size_t groups;
    size_t diagnostics;
    size_t regions;
  };

  /// Returns whether a group now has its diagnostics from here. `file` is 0 for no one file.
  bool tally(const Findings& findings, uint64_t file, std::string_view name);
  SharedReport report(Allowance allowance, bool with_names) const;

  SharedReport totals_;
  std::vector<SharedGroup> groups_;
  std::map<uint64_t, Evidence> evidence_;
};

}  // namespace proflens::link
