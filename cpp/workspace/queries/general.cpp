#include "base/diagnostics/limits.hpp"
#include "workspace/link/presentation.hpp"
#include "workspace/queries/queries.hpp"
#include "workspace/reference.hpp"

namespace proflens::queries {
namespace {

/// A release that a file can be judged against.
struct Consumer {
  std::string_view llvm;
  std::string label;
  /// Whether a merge can write for it.
  bool can_write = false;
  JSON_FIELDS(Reader, llvm, label, can_write)
};

struct Limits {
  uint64_t file_bytes = limits::kWasmFileBytes;
  uint64_t files = limits::kFilesInDrop;
  uint64_t looked_at_bytes = kLookedAtBytes;
  uint64_t archive_nesting = limits::kArchiveNesting;
  uint64_t archive_bytes = limits::kUnpackedArchiveBytes;
  JSON_FIELDS(Limits, file_bytes, files, looked_at_bytes, archive_nesting, archive_bytes)
};

struct CodeRequest {
  std::string code;
  JSON_INLINE_FIELDS(code)
};

struct LinkRequest {
  std::string link;
  JSON_INLINE_FIELDS(link)
};

}  // namespace

void add_general_queries(Queries& queries) {
  queries.add("limits", [](Host&, const Nothing&) { return Limits(); });
  queries.add("reference", [](Host&, const Nothing&) { return reference_json(); });
  queries.add("openLink",
              [](Host&, const LinkRequest& request) { return link::open(request.link); });

  queries.add("consumers", [](Host&, const Nothing&) {
    std::vector<Consumer> list;
    for (const Release& release : all_releases())
      list.push_back({release.llvm, release_label(release),
                      check_options({.consumer = &release}).has_value()});
    std::ranges::reverse(list);
    return list;
  });

  queries.add("explain", [](Host&, const CodeRequest& request) -> OrBadRequest<json::Explanation> {
    if (const CodeEntry* const code = find_code(request.code)) return code_json(*code);
    return bad_request("there is no code \"" + excerpt(request.code) + "\"");
  });
}

}  // namespace proflens::queries
