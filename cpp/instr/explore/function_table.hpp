#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/json/declaration.hpp"
#include "instr/explore/explorer.hpp"
#include "tables/named_rows.hpp"

namespace proflens {

enum class SortKey { File, Name, Counters, First, Max, Total };

/// A hot function has a count that reaches the hot threshold of its layer.
enum class FunctionFilter { All, Hot, NeverRun, Plain, ContextSensitive };

inline constexpr std::string_view kSortKeyIds[] = {"file",  "name", "counters",
                                                   "first", "max",  "total"};
inline constexpr std::string_view kFunctionFilterIds[] = {"all", "hot", "never-run", "plain",
                                                          "context-sensitive"};

constexpr json::Ids json_ids(SortKey) { return {"SortKey", kSortKeyIds}; }
constexpr json::Ids json_ids(FunctionFilter) { return {"FunctionFilter", kFunctionFilterIds}; }

bool passes(FunctionFilter filter, const Function& function, Explorer& explorer);

struct FunctionQuery {
  /// Found in the stored or the demangled name, in either case.
  std::string search;
  SortKey sort = SortKey::File;
  bool descending = false;
  FunctionFilter filter = FunctionFilter::All;
  /// Without one, the functions of both.
  std::optional<Layer> layer;
  JSON_FIELDS(Query, search, sort, descending, filter, layer)
  bool operator==(const FunctionQuery&) const = default;
};

/// Searches and sorts the functions of a profile. The explorer must outlive it.
class FunctionTable {
 public:
  explicit FunctionTable(Explorer& explorer);

  /// Indices into the profile's functions, valid until the next call.
  std::span<const uint32_t> select(const FunctionQuery& query);

 private:
  RowNumbers sorted(SortKey key, bool descending);

  Explorer& explorer_;
  NamedRows rows_;
  std::optional<FunctionQuery> query_;
  RowNumbers sorted_;
  RowNumbers selected_;
};

}  // namespace proflens
