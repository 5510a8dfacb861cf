#include <emscripten/bind.h>

#include <optional>
#include <string>
#include <utility>

#include "instr/report/labels.hpp"
#include "paths/locate.hpp"
#include "paths/report.hpp"

namespace proflens {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(WhereQuestion);

std::optional<std::string> text_of(const val& value) {
  return value.isString() ? std::optional(value.as<std::string>()) : std::nullopt;
}

std::string where(const WhereQuestion& asked) {
  paths::Question question{.flags = text_of(asked["flags"]).value_or(""),
                           .gcda = text_of(asked["gcda"]),
                           .set_filename = text_of(asked["setFilename"]),
                           .cwd = text_of(asked["cwd"]).value_or(""),
                           .release = find_release(text_of(asked["llvm"]).value_or("")),
                           .relocating_runtime = asked["relocatingRuntime"].isTrue()};
  if (const val environment = asked["env"]; environment.as<bool>()) {
    const val names = val::global("Object").call<val>("keys", environment);
    for (const std::string& name : emscripten::vecFromJSArray<std::string>(names)) {
      if (auto value = text_of(environment[name])) question.environment[name] = std::move(*value);
    }
  }
  return to_text(where_json(paths::locate_profile(std::move(question))));
}

std::string where_releases() {
  Json list = Json::array();
  for (const Release& release : paths::modelled_releases()) {
    list.insert(list.begin(), Json{{"llvm", release.llvm}, {"label", release_label(release)}});
  }
  return to_text(list);
}

}  // namespace

EMSCRIPTEN_BINDINGS(proflens_where) {
  emscripten::register_type<WhereQuestion>(
      "{ flags?: string, gcda?: string, setFilename?: string, env?: Record<string, string>, cwd?: "
      "string, llvm?: string, relocatingRuntime?: boolean }");
  emscripten::function("where", &where);
  emscripten::function("whereReleases", &where_releases);
}

}  // namespace proflens
