// A sample profile as tables and trees. A listing refers to its explorer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sample/model/name_order.hpp"
#include "tables/group_tree.hpp"
#include "tables/listing.hpp"
#include "tables/named_rows.hpp"

namespace proflens::json {

struct SampledFunction {
  uint32_t id = 0;
  std::string function;
  std::string name;
  Count total{};
  double share = 0;
  Count head{};
  Count max{};
  uint64_t lines = 0;
  uint64_t inlined_callees = 0;
  JSON_FIELDS(SampledFunction, id, function, name, total, share, head, max, lines, inlined_callees)
};

struct SampledLine {
  std::string place;
  Count samples{};
  double share = 0;
  JSON_FIELDS(SampledLine, place, samples, share)
};

struct SampledTarget {
  std::string place;
  std::string target;
  std::string name;
  Count calls{};
  double share = 0;
  JSON_FIELDS(SampledTarget, place, target, name, calls, share)
};

/// A function, or a callee that is inlined in it.
struct SampledBody {
  /// 0 for the function itself.
  uint32_t body = 0;
  std::string place;
  std::string function;
  std::string name;
  Count total{};
  /// Of the function's total.
  double share = 0;
  uint64_t lines = 0;
  uint64_t targets = 0;
  uint64_t vtables = 0;
  uint64_t callees = 0;
  std::optional<Hex> checksum;
  std::vector<std::string_view> attributes;
  JSON_FIELDS(SampledBody, body, place, function, name, total, share, lines, targets, vtables,
              callees, checksum, attributes)
};

}  // namespace proflens::json

namespace proflens::sample {

enum class SortKey { Total, Head, Max, Name };

inline constexpr std::string_view kSortKeyIds[] = {"total", "head", "max", "name"};
constexpr json::Ids json_ids(SortKey) { return {"SampleSortKey", kSortKeyIds}; }

struct FunctionQuery {
  /// Found in the stored or the demangled name, in either case.
  std::string search;
  SortKey sort = SortKey::Total;
  bool only_hot = false;
  JSON_INLINE_FIELDS(search, sort, only_hot)

  bool operator==(const FunctionQuery&) const = default;
};

/// A body within a function.
struct BodyId {
  /// Functions are numbered by falling total.
  uint32_t function = 0;
  uint32_t body = 0;
  JSON_INLINE_FIELDS(function, body)
};

/// The profile must outlive it.
class Explorer {
 public:
  explicit Explorer(const Profile& profile);
  Explorer(const Explorer&) = delete;
  Explorer& operator=(const Explorer&) = delete;

  /// Valid until the next call.
  Listing<json::SampledFunction> functions(const FunctionQuery& query);
  const GroupTree& groups();

  bool has(BodyId id) const;
  // These need an id that it has.
  json::SampledBody describe(BodyId id) const;
  /// By falling total.
  Listing<json::SampledBody> callees(BodyId id) const;
  Listing<json::SampledLine> lines(BodyId id) const;
  Listing<json::SampledTarget> targets(BodyId id) const;
  Listing<json::SampledTarget> vtables(BodyId id) const;

 private:
  Body body_of(BodyId id) const;
  std::string label_of(const Function& function) const;
  RowNumbers select(const FunctionQuery& query);
  Listing<json::SampledTarget> named_counts(std::vector<Entry> entries,
                                            std::string_view heading) const;

  const Profile& profile_;
  NameOrder order_;
  std::vector<const Function*> functions_;
  std::vector<std::string> names_;
  uint64_t total_ = 0;
  NamedRows rows_;
  std::optional<FunctionQuery> query_;
  RowNumbers selected_;
  std::optional<GroupTree> groups_;
};

}  // namespace proflens::sample
