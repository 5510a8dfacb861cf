#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/bytes/sink.hpp"
#include "instr/doctor/examination.hpp"
#include "instr/explore/function_table.hpp"

namespace proflens {

/// The flags of `llvm-profdata show`, under their names there.
struct ShowOptions {
  bool all_functions = false;
  std::string function;
  bool counts = false;
  uint32_t topn = 0;
  uint64_t value_cutoff = 0;
  bool list_below_cutoff = false;
  bool ic_targets = false;
  bool memop_sizes = false;
  bool show_vtables = false;
  bool detailed_summary = false;
  std::vector<uint32_t> detailed_summary_cutoffs;
  bool showcs = false;
  bool covered = false;
  bool binary_ids = false;
  bool profile_version = false;
  bool temporal_profile_traces = false;
  bool text = false;
  /// Not llvm-profdata's: for JSON and CSV.
  FunctionFilter only = FunctionFilter::All;

  /// Nor is this.
  bool demangle = false;

  bool selects(std::string_view name) const;
};

/// What llvm-profdata 22 prints, with names escaped for a terminal. The file must have a profile.
void write_show(const Examination& file, const ShowOptions& options, Sink& out);

/// What a listing leaves out, or could be mistaken for. The listing itself has no place for that.
Findings remarks_on_listing(const Profile& profile, const ShowOptions& options);

}  // namespace proflens
