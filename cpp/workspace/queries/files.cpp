// Finding out what a file is, and opening it as a profile.
#include <utility>

#include "base/diagnostics/file_reasons.hpp"
#include "input/kinds.hpp"
#include "workspace/file_report.hpp"
#include "workspace/queries/queries.hpp"
#include "workspace/roles.hpp"
#include "workspace/stored_coverage.hpp"

namespace proflens::queries {
namespace {

struct RoleRequest {
  std::string name;
  bool is_found = false;
  JSON_INLINE_FIELDS(name, is_found)
};

struct SetAsideRequest {
  std::vector<SetAsideFile> files;
  bool has_inputs = false;
  JSON_INLINE_FIELDS(files, has_inputs)
};

struct ExamineSettings {
  /// The release that will read the file.
  std::string llvm;
  /// Among other files, a run without counts is only a note.
  bool are_several = false;
  bool to_compare = false;
  JSON_FIELDS(ExamineSettings, llvm, are_several, to_compare)
};

struct ExamineRequest {
  json::Spliced<Delivery> delivery;
  json::Spliced<ExamineSettings> settings;
  /// With an id, the file stays open under it.
  std::optional<DocumentId> file;
  JSON_INLINE_FIELDS(delivery, settings, file)
};

struct CloseRequest {
  DocumentId file = 0;
  JSON_INLINE_FIELDS(file)
};

json::FileReport examine_delivery(Host& host, const ExamineRequest& request) {
  const Delivery& file = request.delivery.fields;
  const ExamineSettings& settings = request.settings.fields;
  if (file.failure) return file_json(not_examined(file.name, file.size, file.fault()));
  const Release* const release = find_release(settings.llvm);
  // A page's markup can name any reader, and the file must not pass for one that it can read.
  if (release == nullptr && !settings.llvm.empty()) {
    return file_json(not_examined(file.name, file.size,
                                  Diagnostic(FileReason::InvalidOption)
                                      .with("option", "release")
                                      .with_private("text", excerpt(settings.llvm))
                                      .with("detail", "proflens knows no such release of LLVM")));
  }
  ExamineOptions options =
      settings.to_compare
          ? kExamineToCompare
          : ExamineOptions{.consumer = release, .is_among_others = settings.are_several};
  options.record_source = &host.correlation;
  if (!request.file) {
    if (settings.are_several) options.name_cache = &host.names;
    return file_json(inspect(file.name, host.inbox.bytes(), options));
  }
  return file_json(
      host.workspace
          .open<ProfileDocument>(*request.file, file.name, std::exchange(host.inbox, {}), options)
          .file());
}

}  // namespace

void add_file_queries(Queries& queries) {
  // For these two, the inbox has only the start of the file.
  queries.add("container",
              [](Host& host, const Nothing&) { return container_of(host.inbox.bytes()); });
  queries.add("role", [](Host& host, const RoleRequest& request) {
    const Bytes start = host.inbox.bytes();
    return is_stored_coverage(start) ? Role::CoverageReport
                                     : role_of(request.name, start, request.is_found);
  });

  queries.add("aboutSetAside", [](Host&, const SetAsideRequest& request) {
    return describe_set_aside(request.files, request.has_inputs).transform(diagnostic_json);
  });
  queries.add("examine", examine_delivery);
  queries.add("close", [](Host& host, const CloseRequest& request) {
    host.workspace.close(request.file);
    return Nothing();
  });
}

}  // namespace proflens::queries
