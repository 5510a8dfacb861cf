#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "base/bytes/buffer.hpp"
#include "instr/byte_map/byte_map.hpp"
#include "instr/doctor/examination.hpp"
#include "instr/explore/function_table.hpp"
#include "instr/report/listing.hpp"
#include "workspace/listing_request.hpp"

namespace proflens {

/// One open file, and the questions that a page asks about it. Answers are JSON; one about a
/// function that is not there is `null`.
class Session {
 public:
  /// Closes the open file and makes room for the next. Nothing if memory is short.
  std::optional<std::span<uint8_t>> reserve(uint64_t size);
  /// Reads the bytes that the host has put there. `llvm` names a consumer, or is empty.
  std::string open(const std::string& name, const std::string& llvm, bool is_among_others = false);

  /// "functions", "groups", "sites", "values" or "trace". It is valid until the next call.
  Listing listing(const ListingRequest& request);
  std::string overview(const std::string& layer);
  std::string treemap(const std::string& layer, uint32_t group, uint32_t skipped);
  std::string function_detail(uint32_t id) const;
  std::string counters(uint32_t id, uint32_t first, uint32_t count) const;
  std::string bitmap(uint32_t id, uint32_t first, uint32_t count) const;
  std::string value_sites(uint32_t id, uint32_t first, uint32_t count) const;

  std::string byte_map();
  /// Offsets are doubles, as JavaScript has them.
  std::string byte_window(double offset, uint32_t length);

 private:
  const ByteMap& map();
  template <typename Describe>
  std::string about_function(uint32_t id, Describe describe) const;
  void close();

  Buffer input_;
  Examination file_;
  std::optional<Explorer> explorer_;
  std::optional<FunctionTable> table_;
  std::optional<ByteMap> map_;
};

}  // namespace proflens
