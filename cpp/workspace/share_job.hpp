#pragma once

#include <optional>
#include <span>
#include <string>

#include "workspace/cross_check.hpp"
#include "workspace/link/collector.hpp"

namespace proflens {

/// Checks files as `proflens check --link` does, for a page: inputs arrive in a reused buffer.
class ShareJob {
 public:
  /// `llvm` names a consumer, or is empty.
  ShareJob(const std::string& llvm, bool are_several)
      : options_{.consumer = find_release(llvm), .is_among_others = are_several},
        collector_(options_.consumer),
        together_(are_several) {}

  std::optional<std::span<uint8_t>> reserve(uint64_t size) { return input_.renew(size); }
  void add(const std::string& name);
  void reject(const std::string& name, uint64_t size, Diagnostic why);
  /// The link to this site without names and the one with them, as JSON.
  std::string finish(const std::string& site);

 private:
  ExamineOptions options_;
  link::Collector collector_;
  CrossCheck together_;
  Buffer input_;
};

/// As JSON: the `report` and its `markdown`, or the `fault` that keeps the link from opening.
std::string open_link(const std::string& link);

}  // namespace proflens
