#include <emscripten/bind.h>

#include <algorithm>
#include <string>

#include "diagnostics/limits.hpp"
#include "report/json.hpp"
#include "report/labels.hpp"
#include "workspace/cross_check.hpp"
#include "workspace/host_failure.hpp"
#include "workspace/merge_job.hpp"
#include "workspace/session.hpp"

namespace proflens {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(HeapView);

EMSCRIPTEN_DECLARE_VAL_TYPE(ChunkReceiver);
EMSCRIPTEN_DECLARE_VAL_TYPE(MergeSettings);

template <typename Owner>
HeapView reserve(Owner& owner, double size) {
  const auto room = owner.reserve(static_cast<uint64_t>(size));
  if (!room) return HeapView(emscripten::val::null());
  return HeapView(emscripten::val(emscripten::typed_memory_view(room->size(), room->data())));
}

std::string readers() {
  Json list = Json::array();
  for (const Release& release : all_releases()) {
    list.insert(list.begin(), Json{{"llvm", release.llvm},
                                   {"label", release_label(release)},
                                   {"can_write", check_options({.reader = &release}).has_value()}});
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

HostFailure failure_named(std::string_view kind) {
  constexpr std::string_view kKinds[] = {"too-large", "too-many-files", "unreadable",
                                         "out-of-memory"};
  // Any other kind is a crash, which follows these in the enumeration.
  return static_cast<HostFailure>(std::ranges::find(kKinds, kind) - kKinds);
}

std::string host_failure(const std::string& name, double size, const std::string& kind,
                         const std::string& detail) {
  const HostFailure failure = failure_named(kind);
  const auto amount = static_cast<uint64_t>(size);
  const uint64_t bytes = failure == HostFailure::TooManyFiles ? 0 : amount;
  return to_text(file_json(not_examined(name, bytes, describe(failure, amount, detail))));
}

MergeJob* start_merge(const MergeSettings& settings) {
  const auto flag = [&](const char* name) { return settings[name].isTrue(); };
  const auto text = [&](const char* name) {
    return settings[name].isString() ? settings[name].as<std::string>() : "";
  };
  return new MergeJob({.text = flag("text"),
                       .failure_mode = flag("skipBadInputs") ? FailureMode::All : FailureMode::Any,
                       .sparse = flag("sparse"),
                       .function = text("function"),
                       .no_function = text("noFunction"),
                       .keep_vtable_symbols = flag("keepVtableSymbols"),
                       .salvage = flag("salvage"),
                       .allow_mixed = flag("allowMixed"),
                       .drop_memprof = flag("dropMemprof"),
                       .drop_uniformity = flag("dropUniformity")},
                      text("llvm"));
}

void reject_input(MergeJob& job, const std::string& name, double size, const std::string& kind,
                  const std::string& detail) {
  const auto bytes = static_cast<uint64_t>(size);
  job.reject(name, bytes, describe(failure_named(kind), bytes, detail));
}

void write_output(const MergeJob& job, const ChunkReceiver& receive) {
  Sink sink(
      [&](Bytes chunk) { receive(emscripten::typed_memory_view(chunk.size(), chunk.data())); });
  job.write(sink);
  sink.flush();
}

}  // namespace

EMSCRIPTEN_BINDINGS(proflens) {
  emscripten::register_type<HeapView>("Uint8Array | null");
  emscripten::register_type<ChunkReceiver>("(chunk: Uint8Array) => void");
  emscripten::register_type<MergeSettings>(
      "{ text?: boolean, llvm?: string, skipBadInputs?: boolean, sparse?: boolean, function?: "
      "string, noFunction?: string, keepVtableSymbols?: boolean, allowMixed?: boolean, "
      "dropMemprof?: boolean, dropUniformity?: boolean, salvage?: boolean }");
  emscripten::function("readers", &readers);
  emscripten::function("limits", &host_limits);
  emscripten::function("explain", &explain);
  emscripten::function("hostFailure", &host_failure);
  emscripten::class_<Session>("Session")
      .constructor()
      .function("reserve", &reserve<Session>)
      .function("open", &Session::open)
      .function("functions", &Session::functions)
      .function("functionDetail", &Session::function_detail)
      .function("counters", &Session::counters)
      .function("bitmap", &Session::bitmap)
      .function("valueSites", &Session::value_sites)
      .function("byteMap", &Session::byte_map)
      .function("byteWindow", &Session::byte_window);
  emscripten::class_<CrossCheckJob>("CrossCheckJob")
      .constructor()
      .function("reserve", &reserve<CrossCheckJob>)
      .function("add", &CrossCheckJob::add)
      .function("finish", &CrossCheckJob::finish);
  emscripten::class_<MergeJob>("MergeJob")
      .constructor(&start_merge, emscripten::allow_raw_pointers())
      .function("reserve", &reserve<MergeJob>)
      .function("takesInputs", &MergeJob::takes_inputs)
      .function("add", &MergeJob::add)
      .function("reject", &reject_input)
      .function("lacksNames", &MergeJob::lacks_names)
      .function("borrowNames", &MergeJob::borrow_names)
      .function("finish", &MergeJob::finish)
      .function("write", &write_output);
}

}  // namespace proflens
