#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/bytes/buffer.hpp"
#include "instr/doctor/examination.hpp"
#include "instr/report/diff.hpp"
#include "workspace/listing_request.hpp"

namespace proflens {

/// Two open files, and the questions that a page asks about their difference.
class Comparison {
 public:
  std::optional<std::span<uint8_t>> reserve(uint64_t size) { return input_.renew(size); }
  /// Reads the bytes that the host has put there: first the base's, and then the new profile's.
  void add(const std::string& name);
  /// The files' reports and, if both can be read, the figures. `layer` may be empty, and a
  /// threshold negative, for none.
  std::string compare(const std::string& layer, double min_overlap, double min_total);
  /// "changes" or "counters", of the last `compare`. It is valid until the next call.
  Listing listing(const ListingRequest& request);

 private:
  Buffer input_;
  std::vector<Examination> files_;
  std::optional<Diff> diff_;
  std::optional<ChangeQuery> query_;
  std::vector<uint32_t> selected_;
};

/// An empty file is an error here, as there is nothing to compare without it.
inline constexpr ExamineOptions kExamineToCompare{.empty_is_error = true};

}  // namespace proflens
