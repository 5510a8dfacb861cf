#pragma once

#include <optional>
#include <string>

#include "base/json/parser.hpp"
#include "workspace/check.hpp"
#include "workspace/host_failure.hpp"
#include "workspace/merge.hpp"
#include "workspace/workspace.hpp"

namespace proflens::queries {

/// What the core keeps for a host from one query to the next.
struct Host {
  /// Where the host puts a file's bytes before the query that takes them.
  Buffer inbox;
  Workspace workspace;

  struct ProgramBeingRead {
    DocumentId file;
    std::string name;
    bool is_found;
    FetchedRanges ranges;
  };
  std::optional<ProgramBeingRead> program;

  std::optional<Check> check;
  std::optional<CrossCheck> cross_check;
  std::optional<Merge> merge;
  InputId merge_inputs = 0;
  std::optional<Merged> merged;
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

/// For a query that takes or gives nothing.
struct Nothing {
  JSON_INLINE_FIELDS()
};

/// Null for an empty name.
json::OrBadRequest<const Release*> release_named(const std::string& llvm);

}  // namespace proflens::queries
