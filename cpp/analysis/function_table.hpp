#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "profile/arena.hpp"
#include "profile/profile.hpp"

namespace proflens {

enum class SortKey { File, Name, Counters, First, Max, Total };

struct FunctionQuery {
  /// Found in the stored or the demangled name, in either case.
  std::string search;
  SortKey sort = SortKey::File;
  bool descending = false;
  bool operator==(const FunctionQuery&) const = default;
};

/// Searches and sorts the functions of a profile, which must outlive it.
class FunctionTable {
 public:
  explicit FunctionTable(const Profile& profile) : profile_(profile) {}

  /// Indices into the profile's functions, valid until the next call.
  std::span<const uint32_t> select(const FunctionQuery& query);

 private:
  void demangle_all();
  void sort(SortKey key, bool descending);
  void filter(std::string_view search);

  const Profile& profile_;
  std::optional<FunctionQuery> query_;
  std::vector<uint32_t> sorted_;
  std::vector<uint32_t> selected_;
  /// By NameId, in lower case and without a file prefix. Filled when first needed.
  std::vector<std::string_view> demangled_;
  Arena arena_;
};

}  // namespace proflens
