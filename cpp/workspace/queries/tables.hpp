#pragma once

#include "tables/listing.hpp"
#include "workspace/queries/queries.hpp"

// Any table is asked for in the same two ways: a page of it, or all of it as a file.
namespace proflens::queries {

using Table = OrBadRequest<Listing<Cells>>;

enum class ExportFormat { Csv, Json };
inline constexpr std::string_view kExportFormatIds[] = {"csv", "json"};
constexpr json::Ids json_ids(ExportFormat) { return {"ExportFormat", kExportFormatIds}; }

struct TablePage {
  json::Spliced<Rows<Cells>> rows;
  std::vector<Column> columns;
  JSON_FIELDS(CellsPage, rows, columns)
};

template <typename Choice>
struct TableRequest {
  Choice table;
  Page range;
  ExportFormat format{};
  JSON_INLINE_FIELDS(table, range, format)
};

/// `kList` makes the table that a `Choice` names.
template <typename About, typename Subject, typename Choice,
          Table (*kList)(Subject&, const Choice&)>
void add_table_queries(Queries& queries, std::string_view page, std::string_view download) {
  queries.add<About>(page, [](Subject& subject, const TableRequest<Choice>& request) {
    return kList(subject, request.table).transform([&](const Listing<Cells>& listing) {
      return TablePage{{listing.rows(request.range)}, listing.columns};
    });
  });
  queries.add<About>(download, [](Subject& subject, const TableRequest<Choice>& request) {
    return kList(subject, request.table).transform([&](Listing<Cells> listing) -> Download {
      return std::bind_front(request.format == ExportFormat::Csv ? write_csv : write_json,
                             std::move(listing));
    });
  });
}

/// For an id that a request gives, such as that of a function.
inline std::unexpected<json::BadRequest> there_is_no(std::string_view what, uint64_t id) {
  return bad_request("there is no " + std::string(what) + " with the id " + std::to_string(id));
}

}  // namespace proflens::queries
