// Prints the JSON Schemas of the published documents and of the queries, for the build.
#include <cstdio>

#include "workspace/published_schema.hpp"
#include "workspace/queries/queries.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): it is built without exceptions.
int main() {
  using namespace proflens;
  const json::Schema schemas{{"documents", published_schema()},
                             {"queries", queries::Queries::all().describe()}};
  return std::puts(schemas.dump().c_str()) < 0 ? 1 : 0;
}
