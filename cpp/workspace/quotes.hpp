#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "coverage/report/source_text.hpp"
#include "workspace/open_coverage.hpp"

namespace proflens {

/// The code at places of the sources, for labels. It reads each source once.
class Quotes {
 public:
  explicit Quotes(const OpenCoverage& open) : open_(open) {}

  std::string of(coverage::FileIndex file, coverage::Position start, coverage::Position end) {
    const auto [entry, is_new] = sources_.try_emplace(file);
    auto& [text, lines] = entry->second;
    if (is_new) {
      text = open_.text_of(file).value_or("");
      lines = coverage::report::source_lines(text, open_.files()[file].path);
    }
    return coverage::report::quote_of(lines, start, end);
  }

 private:
  const OpenCoverage& open_;
  std::map<coverage::FileIndex, std::pair<std::string, std::vector<std::string_view>>> sources_;
};

}  // namespace proflens
