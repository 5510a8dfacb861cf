#pragma once

#include "base/bytes/threads.hpp"
#include "coverage/llvm/style.hpp"
#include "coverage/llvm/summary.hpp"

// The tables of `llvm-cov report`.
namespace proflens::coverage::llvm_cov {

struct ReportColumns {
  bool regions = true;
  bool instantiations = false;
  bool branches = true;
  bool conditions = false;
};

struct Report {
  const Coverage& coverage;
  std::span<const FileIndex> files;
  ReportColumns columns;
  Style style;

  /// A row for each file.
  void write_files(const Choice& choice, const Threads& threads, Sink& out) const;
  /// A table for each file, with a row for each function.
  void write_functions(Sink& out) const;
};

}  // namespace proflens::coverage::llvm_cov
