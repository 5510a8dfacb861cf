// Questions about an open sample profile.
#include "tables/groups.hpp"
#include "workspace/queries/tables.hpp"

namespace proflens::queries {
namespace {

struct AboutSamples {
  DocumentId file = 0;
  JSON_INLINE_FIELDS(file)

  OrBadRequest<sample::Explorer*> find(Host& host) const {
    auto* const document = host.workspace.find<ProfileDocument>(file);
    if (document != nullptr && document->samples() != nullptr) return document->samples();
    return there_is_no("open sample profile", file);
  }
};

enum class SampleTableName { Functions, Groups, Lines, Targets, VTables };

constexpr std::string_view kSampleTableIds[] = {"functions", "groups", "lines", "targets",
                                                "vtables"};
constexpr json::Ids json_ids(SampleTableName) { return {"SampleTableName", kSampleTableIds}; }

/// Each table reads the fields that it needs.
struct SampleTable {
  SampleTableName table{};
  json::Spliced<sample::FunctionQuery> query;
  /// The id of a group, where the whole profile is 0, or of a function.
  uint32_t subject = 0;
  /// Within that function.
  uint32_t body = 0;
  JSON_FIELDS(SampleTable, table, query, subject, body)
  JSON_REQUIRED(table)
};

Table list(sample::Explorer& explorer, const SampleTable& choice) {
  if (choice.table == SampleTableName::Functions)
    return as_cells(explorer.functions(choice.query.fields));
  if (choice.table == SampleTableName::Groups) {
    if (!explorer.groups().has(choice.subject)) return there_is_no("group", choice.subject);
    return as_cells(group_listing(explorer.groups(), choice.subject, "Without samples"));
  }
  const sample::BodyId id{choice.subject, choice.body};
  if (!explorer.has(id)) return there_is_no("function or callee", choice.subject);
  if (choice.table == SampleTableName::Lines) return as_cells(explorer.lines(id));
  return as_cells(choice.table == SampleTableName::Targets ? explorer.targets(id)
                                                           : explorer.vtables(id));
}

struct BodyRequest {
  json::Spliced<sample::BodyId> id;
  /// Of its callees.
  Page range;
  JSON_INLINE_FIELDS(id, range)
};

struct BodyWithCallees {
  json::Spliced<json::SampledBody> body;
  std::vector<json::SampledBody> inlined;
  JSON_FIELDS(SampledBodyWithCallees, body, inlined)
};

struct SampleTreemapRequest {
  GroupId group = kRootGroup;
  uint64_t skipped = 0;
  JSON_INLINE_FIELDS(group, skipped)
};

}  // namespace

void add_sample_queries(Queries& queries) {
  add_table_queries<AboutSamples, sample::Explorer, SampleTable, list>(queries, "samplePage",
                                                                       "sampleExport");
  queries.add<AboutSamples>(
      "sampleBody",
      [](sample::Explorer& explorer, const BodyRequest& request) -> OrBadRequest<BodyWithCallees> {
        const sample::BodyId id = request.id.fields;
        if (!explorer.has(id)) return there_is_no("function or callee", id.function);
        return BodyWithCallees{{explorer.describe(id)},
                               explorer.callees(id).rows(request.range).rows};
      });
  queries.add<AboutSamples>("sampleTreemap",
                            [](sample::Explorer& explorer,
                               const SampleTreemapRequest& request) -> OrBadRequest<json::Treemap> {
                              if (!explorer.groups().has(request.group))
                                return there_is_no("group", request.group);
                              return treemap_json(explorer.groups(), request.group,
                                                  request.skipped);
                            });
}

}  // namespace proflens::queries
