#include <emscripten/bind.h>

#include <algorithm>
#include <string>

#include "diagnostics/limits.hpp"
#include "report/json.hpp"
#include "report/labels.hpp"
#include "workspace/host_failure.hpp"
#include "workspace/session.hpp"

namespace proflens {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(HeapView);

HeapView reserve(Session& session, double size) {
  const auto room = session.reserve(static_cast<uint64_t>(size));
  if (!room) return HeapView(emscripten::val::null());
  return HeapView(emscripten::val(emscripten::typed_memory_view(room->size(), room->data())));
}

std::string readers() {
  Json list = Json::array();
  for (const Release& release : all_releases()) {
    list.insert(list.begin(), Json{{"llvm", release.llvm}, {"label", release_label(release)}});
  }
  return to_text(list);
}

std::string host_limits() {
  return to_text({{"file_bytes", limits::kWasmFileBytes}, {"files", limits::kFilesInDrop}});
}

std::string explain(const std::string& id) {
  const CodeEntry* const code = find_code(id);
  return to_text(code != nullptr ? code_json(*code) : Json());
}

std::string host_failure(const std::string& name, double size, const std::string& kind,
                         const std::string& detail) {
  constexpr std::string_view kKinds[] = {"too-large", "too-many-files", "unreadable",
                                         "out-of-memory"};
  // Any other kind is a crash, which follows these in the enumeration.
  const auto failure = static_cast<HostFailure>(std::ranges::find(kKinds, kind) - kKinds);
  const auto amount = static_cast<uint64_t>(size);
  const uint64_t bytes = failure == HostFailure::TooManyFiles ? 0 : amount;
  return to_text(file_json(not_examined(name, bytes, describe(failure, amount, detail))));
}

}  // namespace

EMSCRIPTEN_BINDINGS(proflens) {
  emscripten::register_type<HeapView>("Uint8Array | null");
  emscripten::function("readers", &readers);
  emscripten::function("limits", &host_limits);
  emscripten::function("explain", &explain);
  emscripten::function("hostFailure", &host_failure);
  emscripten::class_<Session>("Session")
      .constructor()
      .function("reserve", &reserve)
      .function("open", &Session::open)
      .function("functions", &Session::functions)
      .function("functionDetail", &Session::function_detail)
      .function("counters", &Session::counters)
      .function("bitmap", &Session::bitmap)
      .function("valueSites", &Session::value_sites);
}

}  // namespace proflens
