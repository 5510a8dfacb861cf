#pragma once

#include <string>

#include "base/diagnostics/printer.hpp"
#include "instr/merge/account.hpp"
#include "instr/report/file_json.hpp"

// The account of a merge, for scripts and for people. docs/json.md explains the fields.
namespace proflens {

inline constexpr std::string_view kInputStatusIds[] = {"merged", "empty", "salvaged", "rejected",
                                                       "repeated"};
constexpr json::Ids json_ids(InputStatus) { return {"InputStatus", kInputStatusIds}; }

namespace json {

enum class InputKind { FrontEnd, Ir, Sample };

inline constexpr std::string_view kInputKindIds[] = {"front-end", "ir", "sample"};
constexpr Ids json_ids(InputKind) { return {"InputKind", kInputKindIds}; }

struct InputAccount {
  std::string_view name;
  uint64_t size = 0;
  InputStatus status{};
  Spliced<FormatAndVersion> format;
  /// Null unless the input went in.
  std::optional<InputKind> kind;
  std::string kind_label;
  std::vector<std::string> binary_ids;
  uint64_t functions = 0;
  Spliced<Findings> findings;
  Count weight{};
  Count total_count{};
  double share = 0;
  JSON_FIELDS(InputAccount, name, size, status, format, kind, kind_label, binary_ids, functions,
              findings, weight, total_count, share)
};

struct OutputAccount {
  Format format{};
  std::optional<uint32_t> version;
  std::string format_label;
  uint64_t functions = 0;
  uint64_t functions_left_out = 0;
  std::optional<Releases> releases;
  JSON_FIELDS(OutputAccount, format, version, format_label, functions, functions_left_out, releases)
};

/// How many there are, and the first few by the name of their function.
template <typename Details>
struct Tally {
  struct Entry {
    std::string_view function;
    std::string display;
    Spliced<Details> details;
    JSON_INLINE_FIELDS(function, display, details)
  };

  uint64_t count = 0;
  std::vector<Entry> first;
  JSON_INLINE_FIELDS(count, first)
};

struct Account {
  struct Totals {
    uint64_t inputs = 0;
    uint64_t merged = 0;
    uint64_t empty = 0;
    uint64_t salvaged = 0;
    uint64_t rejected = 0;
    uint64_t repeated = 0;
    JSON_INLINE_FIELDS(inputs, merged, empty, salvaged, rejected, repeated)
  };
  struct SeveralHashes {
    std::vector<std::string> hashes;
    JSON_INLINE_FIELDS(hashes)
  };
  struct DroppedRecord {
    std::string hash;
    uint64_t counters = 0;
    std::string_view input;
    uint64_t inputs = 0;
    double share = 0;
    JSON_INLINE_FIELDS(hash, counters, input, inputs, share)
  };
  struct Saturated {
    std::string hash;
    uint64_t counters = 0;
    JSON_INLINE_FIELDS(hash, counters)
  };

  uint32_t schema = kSchemaVersion;
  std::optional<OutputAccount> output;
  Totals totals;
  Tally<SeveralHashes> several_hashes;
  Tally<DroppedRecord> dropped_records;
  Tally<Saturated> saturated_counters;
  std::vector<SetAsideFile> set_aside;
  Spliced<Findings> findings;
  Stream<InputAccount> inputs;
  JSON_FIELDS(Account, schema, output, totals, several_hashes, dropped_records, saturated_counters,
              set_aside, findings, inputs)
};

}  // namespace json

/// It refers to the account.
json::Account account_json(const Account& account);

/// What went wrong with each input, and all that there is to say about the merge. A clean merge
/// prints nothing.
void write_account(const Account& account, DiagnosticPrinter& printer);

}  // namespace proflens
