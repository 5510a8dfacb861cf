#pragma once

#include <cstdint>
#include <span>
#include <variant>

#include "instr/report/file_json.hpp"
#include "tables/listing.hpp"

namespace proflens {
namespace json {

enum class PseudoCount { Hot, Warm };
inline constexpr std::string_view kPseudoCountIds[] = {"hot", "warm"};
constexpr Ids json_ids(PseudoCount) { return {"PseudoCount", kPseudoCountIds}; }

/// What a table shows of a function.
struct FunctionRow {
  uint32_t id = 0;
  /// As stored in the profile.
  std::string_view name;
  std::string demangled;
  std::string_view file;
  Hex hash{};
  uint64_t counters = 0;
  Count first{};
  Count max{};
  Count total{};
  bool context_sensitive = false;
  std::optional<PseudoCount> pseudo;
  JSON_FIELDS(FunctionRow, id, name, demangled, file, hash, counters, first, max, total,
              context_sensitive, pseudo)
};

/// The row, and how much else the function has.
struct FunctionDetail {
  Spliced<FunctionRow> row;
  uint64_t bitmap_bytes = 0;
  uint64_t value_sites = 0;
  bool uniformity = false;
  JSON_FIELDS(FunctionDetail, row, bitmap_bytes, value_sites, uniformity)
};

struct ValueSite {
  struct Value {
    /// The bucket of a size, or the hash of a target's name.
    std::variant<Count, Hex> value;
    /// Only for a target, and null if the profile does not name it.
    Omittable<std::optional<std::string_view>> name;
    std::string display;
    Count count{};
    JSON_INLINE_FIELDS(value, name, display, count)
  };

  ValueKind kind{};
  std::string label;
  Count total{};
  std::vector<Value> values;
  JSON_FIELDS(ValueSite, kind, label, total, values)
};

}  // namespace json

json::FunctionRow row_json(const Profile& profile, uint32_t index);
json::FunctionDetail detail_json(const Profile& profile, uint32_t index);
json::Stream<Count> counters_json(const Profile& profile, const Function& function, Page page = {});
std::vector<uint8_t> bitmap_json(const Profile& profile, const Function& function, Page page = {});
/// The sites of all kinds as one list.
std::vector<json::ValueSite> sites_json(const Profile& profile, const Function& function,
                                        Page page = {});

}  // namespace proflens
