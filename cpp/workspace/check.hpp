#pragma once

#include <cstdint>

#include "base/bytes/sink.hpp"
#include "instr/doctor/examination.hpp"
#include "instr/report/terminal.hpp"
#include "workspace/cross_check.hpp"
#include "workspace/link/collector.hpp"

namespace proflens {

struct CheckOptions {
  bool json = false;
  /// Fail on warnings too.
  bool strict = false;
  bool colour = false;
  /// Whether there is more than one file.
  bool are_several = true;
  const Release* consumer = nullptr;
  /// The address of the site that a link to the report should lead to, if one is wanted.
  std::optional<std::string> site;
  bool link_has_names = false;
};

/// Reports on files as they come, so that none need be kept.
class Check {
 public:
  Check(const CheckOptions& options, Sink& out);

  /// `file` is what `examine` made of the bytes.
  void add(const Examination& file, Bytes bytes = {});
  /// Ends the report, and says whether the files pass.
  bool finish(std::span<const SetAsideFile> set_aside = {});

 private:
  CheckOptions options_;
  Sink& out_;
  TerminalReport terminal_;
  CrossCheck together_;
  link::Collector collector_;
  uint64_t files_ = 0;
  uint64_t with_errors_ = 0;
  uint64_t with_warnings_ = 0;
};

}  // namespace proflens
