#include "workspace/queries/queries.hpp"

namespace proflens::queries {

const Queries& Queries::all() {
  static const Queries table = [] {
    Queries queries;
    for (const auto add :
         {add_general_queries, add_file_queries, add_profile_queries, add_sample_queries,
          add_heap_queries, add_comparison_queries, add_program_queries, add_coverage_queries,
          add_job_queries, add_where_queries}) {
      add(queries);
    }
    return queries;
  }();
  return table;
}

OrBadRequest<> Queries::ask(Host& host, std::string_view name, std::string_view request,
                            Sink& out) const {
  const auto query = queries_.find(name);
  if (query == queries_.end()) return bad_request("there is no query \"" + excerpt(name) + "\"");
  const auto given = nlohmann::json::parse(request, nullptr, false);
  if (given.is_discarded()) return bad_request("a request must be JSON in UTF-8");
  return query->second.ask(host, given, out);
}

json::Schema Queries::describe() const {
  json::SchemaBuilder schemas;
  json::Schema table = json::SchemaBuilder::object_with_no_fields();
  for (const auto& [name, query] : queries_)
    json::SchemaBuilder::add_field(table, name, query.describe(schemas), true);
  table["$defs"] = schemas.definitions();
  return table;
}

}  // namespace proflens::queries
