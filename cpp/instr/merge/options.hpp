#pragma once

#include <cstdint>
#include <string>

#include "base/json/declaration.hpp"
#include "base/releases.hpp"
#include "instr/formats/raw/record_source.hpp"

namespace proflens {

/// When bad inputs stop a merge: if there is any, if all are, or never.
enum class FailureMode { Any, All, Warn };

struct MergeOptions {
  bool text = false;
  /// The release that will read the output. Without one, the version follows the inputs.
  const Release* consumer = nullptr;
  FailureMode failure_mode = FailureMode::Any;
  bool sparse = false;
  /// POSIX extended regular expressions, or empty.
  std::string function;
  std::string no_function;
  bool keep_vtable_symbols = false;
  uint64_t trace_reservoir_size = 100;
  uint64_t max_trace_length = 10'000;
  /// Merge the whole functions of damaged inputs.
  bool salvage = false;
  bool allow_mixed = false;
  bool drop_memprof = false;
  bool drop_uniformity = false;
  /// Whether the account gets a digest of each input's counts, which takes another pass over them.
  bool digests_inputs = false;
  /// How much memory may go to recognising further runs of programs. 0 decodes every run in full.
  uint64_t program_cache_bytes = uint64_t{512} << 20;
  /// For raw profiles that hold only counters. It must outlive the merger.
  const raw::RecordSource* record_source = nullptr;

  // Those that the page and the API take as they are.
  JSON_INLINE_FIELDS(text, sparse, function, no_function, keep_vtable_symbols, salvage, allow_mixed,
                     drop_memprof, drop_uniformity)
};

/// The place of an input among those of one merge.
using InputId = uint32_t;

}  // namespace proflens
