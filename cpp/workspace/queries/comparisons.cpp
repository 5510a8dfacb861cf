// Questions about two open profiles.
#include "workspace/queries/tables.hpp"

namespace proflens::queries {
namespace {

struct AboutPair {
  DocumentId base = 0;
  DocumentId new_ = 0;
  CompareOptions options;
  JSON_INLINE_FIELDS(base, new_, options)

  OrBadRequest<Comparison*> find(Host& host) const {
    if (Comparison* const comparison = host.workspace.compare(base, new_, options))
      return comparison;
    return bad_request("only two open profiles can be compared");
  }
};

struct Verdict {
  json::Spliced<json::Judgement> judgement;
  /// Absent if one of the files has an error.
  json::Omittable<json::Figures> figures;
  JSON_FIELDS(Verdict, judgement, figures)
};

enum class ComparisonTableName { Changes, Counters };
constexpr std::string_view kComparisonTableIds[] = {"changes", "counters"};
constexpr json::Ids json_ids(ComparisonTableName) {
  return {"ComparisonTableName", kComparisonTableIds};
}

enum class Order { Difference, Loss };
constexpr std::string_view kOrderIds[] = {"difference", "loss"};
constexpr json::Ids json_ids(Order) { return {"ChangeOrder", kOrderIds}; }

/// A status, or an empty id for every function that differs.
enum class Filter { None };
constexpr auto kFilterIds = [] {
  std::array<std::string_view, 1 + kChangeKindIds.size()> ids{""};
  std::ranges::copy(kChangeKindIds, ids.begin() + 1);
  return ids;
}();
constexpr json::Ids json_ids(Filter) { return {"ChangeFilter", kFilterIds}; }

struct ComparisonTable {
  ComparisonTableName table{};
  Filter filter{};
  std::string search;
  Order sort{};
  /// For the counters, the id of a row of the changes.
  uint32_t subject = 0;
  JSON_FIELDS(ComparisonTable, table, filter, search, sort, subject)
  JSON_REQUIRED(table)
};

Table list(Comparison& comparison, const ComparisonTable& choice) {
  const std::optional<Diff>& diff = comparison.diff();
  if (!diff) return {};
  if (choice.table == ComparisonTableName::Counters) {
    if (choice.subject >= diff->changes().size()) return there_is_no("change", choice.subject);
    return as_cells(comparison.counters_of(diff->changes()[choice.subject]));
  }
  const ChangeQuery query{choice.search, json::from_id<ChangeKind>(json::id_of(choice.filter)),
                          choice.sort == Order::Loss};
  return as_cells(change_listing(*diff, comparison.select(query), query.by_loss));
}

}  // namespace

void add_comparison_queries(Queries& queries) {
  queries.add<AboutPair>("verdict", [](Comparison& comparison, const Nothing&) {
    return Verdict{{comparison.judgement()}, comparison.diff().transform(diff_json)};
  });
  add_table_queries<AboutPair, Comparison, ComparisonTable, list>(queries, "comparisonPage",
                                                                  "comparisonExport");
}

}  // namespace proflens::queries
