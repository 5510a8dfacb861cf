#pragma once

#include "instr/report/explore.hpp"
#include "instr/report/show.hpp"

// `show --json` and `show --csv`.
namespace proflens {
namespace json {

struct StoredSummary {
  struct Cutoff {
    uint64_t cutoff = 0;
    Count min_count{};
    uint64_t counters = 0;
    JSON_INLINE_FIELDS(cutoff, min_count, counters)
  };

  uint64_t functions = 0;
  uint64_t counters = 0;
  Count max_function_count{};
  Count max_count{};
  Count max_internal_count{};
  Count total_count{};
  std::vector<Cutoff> cutoffs;
  JSON_FIELDS(StoredSummary, functions, counters, max_function_count, max_count, max_internal_count,
              total_count, cutoffs)
};

struct Trace {
  Count weight{};
  std::vector<std::string> functions;
  JSON_FIELDS(Trace, weight, functions)
};

struct FunctionRecord {
  Spliced<FunctionDetail> detail;
  Stream<Count> counts;
  std::vector<uint8_t> bitmap;
  std::vector<ValueSite> sites;
  JSON_FIELDS(FunctionRecord, detail, counts, bitmap, sites)
};

struct ProfileContent {
  std::vector<StoredSummary> stored_summaries;
  std::vector<std::string_view> vtable_names;
  Count trace_stream_size{};
  std::vector<Trace> traces;
  std::vector<Exploration> exploration;
  Stream<FunctionRecord> records;
  JSON_INLINE_FIELDS(stored_summaries, vtable_names, trace_stream_size, traces, exploration,
                     records)
};

}  // namespace json

/// It refers to the profile.
json::ProfileContent content_json(const Profile& profile, const ShowOptions& options);

/// The table of functions.
void write_show_csv(const Profile& profile, const ShowOptions& options, Sink& out);

}  // namespace proflens
