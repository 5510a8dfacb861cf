#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/names/arena.hpp"
#include "instr/explore/explorer.hpp"

namespace proflens {

enum class SortKey { File, Name, Counters, First, Max, Total };

/// A hot function has a count that reaches the hot threshold of its layer.
enum class FunctionFilter { All, Hot, NeverRun, Plain, ContextSensitive };

/// In the order of the enumerations.
inline constexpr std::string_view kSortKeyIds[] = {"file",  "name", "counters",
                                                   "first", "max",  "total"};
inline constexpr std::string_view kFunctionFilterIds[] = {"all", "hot", "never-run", "plain",
                                                          "context-sensitive"};

bool passes(FunctionFilter filter, const Function& function, Explorer& explorer);

struct FunctionQuery {
  /// Found in the stored or the demangled name, in either case.
  std::string search;
  SortKey sort = SortKey::File;
  bool descending = false;
  FunctionFilter filter = FunctionFilter::All;
  bool operator==(const FunctionQuery&) const = default;
};

/// Searches and sorts the functions of a profile. The explorer must outlive it.
class FunctionTable {
 public:
  explicit FunctionTable(Explorer& explorer) : explorer_(explorer), profile_(explorer.profile()) {}

  /// Indices into the profile's functions, valid until the next call.
  std::span<const uint32_t> select(const FunctionQuery& query);

 private:
  void demangle_all();
  void sort(SortKey key, bool descending);
  void keep_matches(std::string_view search);

  Explorer& explorer_;
  const Profile& profile_;
  std::optional<FunctionQuery> query_;
  std::vector<uint32_t> sorted_;
  std::vector<uint32_t> selected_;
  /// By NameId, in lower case and without a file prefix. Filled when first needed.
  std::vector<std::string_view> demangled_;
  /// The same, followed by the stored name.
  std::vector<std::string_view> searched_;
  Arena arena_;
};

}  // namespace proflens
