#include "workspace/published_schema.hpp"

#include "instr/report/account.hpp"
#include "paths/report.hpp"
#include "workspace/check_report.hpp"
#include "workspace/coverage_report.hpp"
#include "workspace/diff_report.hpp"
#include "workspace/show_report.hpp"

namespace proflens {

json::Schema published_schema() {
  using namespace json;
  using Document = std::variant<CheckDocument, ShowDocument, DiffDocument, json::Account,
                                WhereDocument, CoverageDocument>;
  SchemaBuilder schemas;
  Schema schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                {"title", "The JSON of proflens, schema " + std::to_string(kSchemaVersion)}};
  schema.update(schemas.describe<Document>(Direction::Answer));
  schema["$defs"] = schemas.definitions();
  return schema;
}

}  // namespace proflens
