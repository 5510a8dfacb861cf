#include "paths/locate.hpp"
#include "paths/report.hpp"
#include "workspace/queries/queries.hpp"

namespace proflens::queries {
namespace {

struct WhereRequest {
  std::string flags;
  std::optional<std::string> gcda;
  std::optional<std::string> set_filename;
  json::Dictionary<std::string> env;
  std::string cwd;
  std::string llvm;
  bool relocating_runtime = false;
  JSON_FIELDS(WhereQuestion, flags, gcda, set_filename, env, cwd, llvm, relocating_runtime)
};

struct ModelledRelease {
  std::string_view llvm;
  std::string label;
  JSON_FIELDS(ModelledRelease, llvm, label)
};

}  // namespace

void add_where_queries(Queries& queries) {
  queries.add("where", [](Host&, const WhereRequest& request) {
    return release_named(request.llvm).transform([&](const Release* release) {
      return where_json(
          paths::locate_profile({.flags = request.flags,
                                 .gcda = request.gcda,
                                 .set_filename = request.set_filename,
                                 .environment = {request.env.begin(), request.env.end()},
                                 .cwd = request.cwd,
                                 .release = release,
                                 .relocating_runtime = request.relocating_runtime}));
    });
  });
  queries.add("whereReleases", [](Host&, const Nothing&) {
    std::vector<ModelledRelease> list;
    for (const Release& release : paths::modelled_releases())
      list.push_back({release.llvm, release_label(release)});
    std::ranges::reverse(list);
    return list;
  });
}

}  // namespace proflens::queries
