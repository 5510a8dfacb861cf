#include "coverage/llvm/export.hpp"
#include "coverage/llvm/in_order.hpp"
#include "coverage/llvm/lcov_branches.hpp"
#include "coverage/llvm/row.hpp"
#include "coverage/llvm/summary.hpp"
#include "coverage/segments.hpp"

namespace proflens::coverage::llvm_cov {
namespace {

void write_functions(const Coverage& coverage, FileIndex file, Sink& out) {
  const std::vector<const Function*> functions = functions_under(coverage, file);
  for (const Function* function : functions) {
    write_row(out, "FN:", function->regions.front().start.line, ",");
    out << function->name << "\n";
  }
  for (const Function* function : functions) {
    write_row(out, "FNDA:", function->count, ",");
    out << function->name << "\n";
  }
}

void write_lines(const Coverage& coverage, FileIndex file, Sink& out) {
  const std::vector<Segment> segments = segments_of(coverage, file, ByteCounts::Summed);
  for_each_line_run(segments, [&](const LineRun& run) {
    if (!run.is_mapped) return;
    for (uint32_t line = run.first; line <= run.last; ++line)
      write_row(out, "DA:", line, ",", run.count, "\n");
  });
}

void write_branches(std::span<const LcovBranch> branches, Sink& out) {
  uint32_t line = 0;
  uint32_t pair = 0;
  for (const LcovBranch& branch : branches) {
    pair = std::exchange(line, branch.line) == branch.line ? pair : 0;
    if (branch.if_true == 0 && branch.if_false == 0) {
      write_row(out, "BRDA:", line, ",", pair, ",", 2 * pair, ",-\n");
      write_row(out, "BRDA:", line, ",", pair, ",", 2 * pair + 1, ",-\n");
    } else {
      write_row(out, "BRDA:", line, ",", pair, ",", 2 * pair, ",", branch.if_true, "\n");
      write_row(out, "BRDA:", line, ",", pair, ",", 2 * pair + 1, ",", branch.if_false, "\n");
    }
    ++pair;
  }
}

void write_file(const Coverage& coverage, FileIndex file, const ExportOptions& options, Sink& out) {
  const Summary summary = summarise(coverage, file);
  out << "SF:" << coverage.files[file].path << "\n";
  if (!options.summary_only && !options.skip_functions) write_functions(coverage, file, out);
  write_row(out, "FNF:", summary.functions.count, "\nFNH:", summary.functions.covered, "\n");
  if (!options.summary_only) write_lines(coverage, file, out);
  if (!options.skip_branches) {
    if (!options.summary_only)
      write_branches(lcov_branches(coverage, file, options.unify_instantiations), out);
    write_row(out, "BRF:", summary.branches.count, "\nBRH:", summary.branches.covered, "\n");
  }
  write_row(out, "LF:", summary.lines.count, "\nLH:", summary.lines.covered, "\nend_of_record\n");
}

}  // namespace

void write_lcov(const Coverage& coverage, std::span<const FileIndex> files,
                const ExportOptions& options, const Threads& threads, Sink& out) {
  write_in_order(files.size(), threads, out, [&](size_t item, Draft draft) {
    write_file(coverage, files[item], options, draft.out);
  });
}

}  // namespace proflens::coverage::llvm_cov
