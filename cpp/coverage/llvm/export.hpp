#pragma once

#include <span>

#include "base/bytes/sink.hpp"
#include "base/bytes/threads.hpp"
#include "coverage/model.hpp"

// `llvm-cov export`, as release 22 writes it.
namespace proflens::coverage::llvm_cov {

struct ExportOptions {
  bool summary_only = false;
  bool skip_functions = false;
  /// Only for JSON.
  bool skip_expansions = false;
  /// These two are only for lcov.
  bool skip_branches = false;
  bool unify_instantiations = true;
};

void write_lcov(const Coverage& coverage, std::span<const FileIndex> files,
                const ExportOptions& options, const Threads& threads, Sink& out);

/// The list of functions has them all, whichever files are chosen.
void write_json(const Coverage& coverage, std::span<const FileIndex> files,
                const ExportOptions& options, const Threads& threads, Sink& out);

}  // namespace proflens::coverage::llvm_cov
