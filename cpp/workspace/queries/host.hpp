#pragma once

#include <optional>
#include <string>

#include "base/json/parser.hpp"
#include "workspace/check.hpp"
#include "workspace/host_failure.hpp"
#include "workspace/lent_file.hpp"
#include "workspace/merge.hpp"
#include "workspace/open_coverage.hpp"
#include "workspace/workspace.hpp"

namespace proflens::queries {

/// What the core keeps for a host from one query to the next.
struct Host {
  /// Where the host puts a file's bytes before the query that takes them.
  Buffer inbox;
  /// Reads from a file that the host has lent, while the core waits. Gives its words for a failure.
  std::function<std::string(uint32_t file, uint64_t offset, std::span<uint8_t> into)> read_lent;
  /// They give their records to the runs that hold only counters.
  LentPrograms correlation;
  Workspace workspace;
  std::optional<OpenCoverage> coverage;

  struct ProgramBeingRead {
    DocumentId file;
    std::string name;
    bool is_found;
    FetchedRanges ranges;
  };
  std::optional<ProgramBeingRead> program;

  /// For files that are examined one after another, and not kept open.
  NameCache names;
  std::optional<Check> check;
  std::optional<CrossCheck> cross_check;
  EarlierMerges earlier_merges;
  std::optional<Merge> merge;
  InputId merge_inputs = 0;
  std::optional<MergeResult> merged;
};

/// `amount` is its number: bytes, files or an HTTP status. Without one, the size of the file.
struct Failure {
  HostFailure kind{};
  std::optional<uint64_t> amount;
  std::string detail;
  JSON_FIELDS(FailureRequest, kind, amount, detail)
};

/// A file whose bytes are in the inbox, or the host's reason for not handing them over.
struct Delivery {
  std::string name;
  uint64_t size = 0;
  std::optional<Failure> failure;
  JSON_FIELDS(Delivery, name, size, failure)

  Diagnostic fault() const {
    return describe(failure->kind, failure->amount.value_or(size), failure->detail);
  }
};

/// A file that the core reads when it needs to, through `Host::read_lent`.
struct Loan {
  uint32_t id = 0;
  json::Spliced<Delivery> delivery;
  bool is_found = false;
  JSON_FIELDS(Loan, id, delivery, is_found)

  LentFile from(const Host& host) const;
};

std::vector<LentFile> lent_files(std::span<const Loan> loans, const Host& host);

/// For a query that takes or gives nothing.
struct Nothing {
  JSON_INLINE_FIELDS()
};

struct SiteRequest {
  std::string site;
  JSON_INLINE_FIELDS(site)
};

/// Null for an empty name.
json::OrBadRequest<const Release*> release_named(const std::string& llvm);

}  // namespace proflens::queries
