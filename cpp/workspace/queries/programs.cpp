// Opening a program by range, and questions about it.
#include <utility>

#include "workspace/queries/tables.hpp"
#include "workspace/roles.hpp"

namespace proflens::queries {
namespace {

struct AboutProgram {
  DocumentId file = 0;
  JSON_INLINE_FIELDS(file)

  OrBadRequest<ProgramDocument*> find(Host& host) const {
    if (auto* const document = host.workspace.find<ProgramDocument>(file)) return document;
    return there_is_no("open program", file);
  }
};

struct OpenProgramRequest {
  DocumentId file = 0;
  std::string name;
  uint64_t size = 0;
  bool is_found = false;
  JSON_INLINE_FIELDS(file, name, size, is_found)
};

/// The host is to put these bytes into the inbox, and ask `continueProgram`.
struct Wanted {
  uint64_t offset = 0;
  uint64_t length = 0;
  JSON_FIELDS(ByteRange, offset, length)
};

struct Opened {
  json::ProgramReport report;
  Role role{};
  JSON_FIELDS(OpenedProgram, report, role)
};

struct CorrelationRequest {
  std::vector<Loan> programs;
  JSON_INLINE_FIELDS(programs)
};

using Progress = std::variant<Wanted, Opened>;

Progress read_program(Host& host) {
  auto& [file, name, is_found, ranges] = *host.program;
  json::ProgramReport report = host.workspace.open<ProgramDocument>(file, name, ranges).report();
  if (const auto wanted = ranges.wanted()) {
    host.workspace.close(file);
    return Wanted{wanted->offset, wanted->length};
  }
  const Role role = role_of(report, is_found);
  host.program.reset();
  return Opened{std::move(report), role};
}

Table list(ProgramDocument& document, const Nothing&) { return as_cells(document.sections()); }

}  // namespace

void add_program_queries(Queries& queries) {
  queries.add("openProgram", [](Host& host, const OpenProgramRequest& request) {
    host.program = Host::ProgramBeingRead{request.file, request.name, request.is_found,
                                          FetchedRanges(request.size)};
    return read_program(host);
  });
  queries.add("continueProgram", [](Host& host, const Nothing&) -> OrBadRequest<Progress> {
    if (!host.program || host.program->ranges.wanted()->length != host.inbox.size())
      return bad_request("the inbox does not hold the bytes that a program wants");
    host.program->ranges.supply(std::exchange(host.inbox, {}));
    return read_program(host);
  });
  queries.add("correlateWith", [](Host& host, const CorrelationRequest& request) {
    host.correlation.replace(lent_files(request.programs, host));
    return Nothing();
  });
  add_table_queries<AboutProgram, ProgramDocument, Nothing, list>(queries, "sectionsPage",
                                                                  "sectionsExport");
}

}  // namespace proflens::queries
