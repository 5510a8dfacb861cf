#include <emscripten/bind.h>

#include <algorithm>
#include <new>
#include <string>

#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/limits.hpp"
#include "base/diagnostics/wording.hpp"
#include "instr/doctor/container.hpp"
#include "instr/report/labels.hpp"
#include "workspace/comparison.hpp"
#include "workspace/cross_check.hpp"
#include "workspace/found_files.hpp"
#include "workspace/host_failure.hpp"
#include "workspace/merge_job.hpp"
#include "workspace/reference.hpp"
#include "workspace/session.hpp"
#include "workspace/share_job.hpp"

namespace proflens {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(HeapView);

EMSCRIPTEN_DECLARE_VAL_TYPE(ChunkReceiver);
EMSCRIPTEN_DECLARE_VAL_TYPE(MergeSettings);
EMSCRIPTEN_DECLARE_VAL_TYPE(NameList);

template <typename Owner>
HeapView reserve(Owner& owner, double size) {
  const auto room = owner.reserve(static_cast<uint64_t>(size));
  if (!room) return HeapView(emscripten::val::null());
  return HeapView(emscripten::val(emscripten::typed_memory_view(room->size(), room->data())));
}

/// The core cannot unwind, so a failed allocation throws in JavaScript, and ends the module's use.
void throw_when_memory_runs_out() {
  const Diagnostic fault(FileReason::OutOfMemory);
  static const std::string message = message_of(fault) + ": " + advice_of(fault).front();
  std::set_new_handler([] {
    using emscripten::val;
    val error = val::global("Error").new_(val::u8string(message.c_str()));
    error.set("name", val("OutOfMemory"));
    error.throw_();
  });
}

std::string readers() {
  Json list = Json::array();
  for (const Release& release : all_releases()) {
    list.insert(list.begin(),
                Json{{"llvm", release.llvm},
                     {"label", release_label(release)},
                     {"can_write", check_options({.consumer = &release}).has_value()}});
  }
  return to_text(list);
}

std::string host_limits() {
  return to_text({{"file_bytes", limits::kWasmFileBytes},
                  {"files", limits::kFilesInDrop},
                  {"looked_at_bytes", kLookedAtBytes},
                  {"archive_nesting", limits::kArchiveNesting},
                  {"archive_bytes", limits::kUnpackedArchiveBytes}});
}

std::string explain(const std::string& id) {
  const CodeEntry* const code = find_code(id);
  return to_text(code != nullptr ? code_json(*code) : Json());
}

Diagnostic host_fault(const std::string& kind, double amount, const std::string& detail) {
  return describe(named<HostFailure>(kHostFailureIds, kind), static_cast<uint64_t>(amount), detail);
}

std::string host_failure(const std::string& name, double size, const std::string& kind,
                         double amount, const std::string& detail) {
  return to_text(
      file_json(not_examined(name, static_cast<uint64_t>(size), host_fault(kind, amount, detail))));
}

std::string container(const std::string& start) {
  return std::string(container_of(as_bytes(start)));
}

bool sets_aside(const std::string& path, const std::string& start) {
  return is_set_aside(path, as_bytes(start));
}

/// The finding about these files, or null.
std::string about_set_aside(const NameList& names, bool has_inputs) {
  std::vector<SetAsideFile> files;
  for (std::string& name : emscripten::vecFromJSArray<std::string>(names))
    files.push_back({std::move(name), 0});
  const auto finding = describe_set_aside(files, has_inputs);
  return to_text(finding ? diagnostic_json(*finding) : Json());
}

std::string reference() { return to_text(reference_json()); }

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

template <typename Job>
void reject(Job& job, const std::string& name, double size, const std::string& kind, double amount,
            const std::string& detail) {
  job.reject(name, static_cast<uint64_t>(size), host_fault(kind, amount, detail));
}

Sink sink_to(const ChunkReceiver& receive) {
  // Each chunk becomes a blob, and making one blocks the worker until the browser has answered.
  constexpr size_t kChunkBytes = size_t{12} << 20;
  return Sink(
      [&](Bytes chunk) { receive(emscripten::typed_memory_view(chunk.size(), chunk.data())); },
      kChunkBytes);
}

void write_output(const MergeJob& job, const ChunkReceiver& receive) {
  Sink sink = sink_to(receive);
  job.write(sink);
  sink.flush();
}

template <typename Owner>
std::string page_of(Owner& owner, const ListingRequest& request, uint32_t first, uint32_t count) {
  return to_text(page_json(owner.listing(request), {first, count}));
}

template <typename Owner>
void export_listing(Owner& owner, const ListingRequest& request, bool as_csv,
                    const ChunkReceiver& receive) {
  Sink sink = sink_to(receive);
  (as_csv ? write_csv : write_json)(owner.listing(request), sink);
  sink.flush();
}

}  // namespace

EMSCRIPTEN_BINDINGS(proflens) {
  emscripten::register_type<HeapView>("Uint8Array | null");
  emscripten::register_type<ChunkReceiver>("(chunk: Uint8Array) => void");
  emscripten::register_type<NameList>("string[]");
  emscripten::register_type<MergeSettings>(
      "{ text?: boolean, llvm?: string, skipBadInputs?: boolean, sparse?: boolean, function?: "
      "string, noFunction?: string, keepVtableSymbols?: boolean, allowMixed?: boolean, "
      "dropMemprof?: boolean, dropUniformity?: boolean, salvage?: boolean }");
  throw_when_memory_runs_out();
  emscripten::function("readers", &readers);
  emscripten::function("limits", &host_limits);
  emscripten::function("explain", &explain);
  emscripten::function("hostFailure", &host_failure);
  emscripten::function("containerOf", &container);
  emscripten::function("isSetAside", &sets_aside);
  emscripten::function("aboutSetAside", &about_set_aside);
  emscripten::function("reference", &reference);
  emscripten::function("openLink", &open_link);
  emscripten::value_object<ListingRequest>("ListingRequest")
      .field("table", &ListingRequest::table)
      .field("layer", &ListingRequest::layer)
      .field("kind", &ListingRequest::kind)
      .field("search", &ListingRequest::search)
      .field("sort", &ListingRequest::sort)
      .field("descending", &ListingRequest::descending)
      .field("filter", &ListingRequest::filter)
      .field("subject", &ListingRequest::subject);
  emscripten::class_<Comparison>("Comparison")
      .constructor()
      .function("reserve", &reserve<Comparison>)
      .function("add", &Comparison::add)
      .function("compare", &Comparison::compare)
      .function("listing", &page_of<Comparison>)
      .function("exportListing", &export_listing<Comparison>);
  emscripten::class_<ShareJob>("ShareJob")
      .constructor<std::string, bool>()
      .function("reserve", &reserve<ShareJob>)
      .function("add", &ShareJob::add)
      .function("reject", &reject<ShareJob>)
      .function("finish", &ShareJob::finish);
  emscripten::class_<Session>("Session")
      .constructor()
      .function("reserve", &reserve<Session>)
      .function("open", &Session::open)
      .function("listing", &page_of<Session>)
      .function("exportListing", &export_listing<Session>)
      .function("overview", &Session::overview)
      .function("treemap", &Session::treemap)
      .function("functionDetail", &Session::function_detail)
      .function("counters", &Session::counters)
      .function("bitmap", &Session::bitmap)
      .function("valueSites", &Session::value_sites)
      .function("byteMap", &Session::byte_map)
      .function("byteWindow", &Session::byte_window);
  emscripten::class_<CrossCheckJob>("CrossCheckJob")
      .constructor<bool>()
      .function("reserve", &reserve<CrossCheckJob>)
      .function("add", &CrossCheckJob::add)
      .function("finish", &CrossCheckJob::finish);
  emscripten::class_<MergeJob>("MergeJob")
      .constructor(&start_merge, emscripten::allow_raw_pointers())
      .function("reserve", &reserve<MergeJob>)
      .function("takesInputs", &MergeJob::takes_inputs)
      .function("add", &MergeJob::add)
      .function("reject", &reject<MergeJob>)
      .function("setAside", &MergeJob::set_aside)
      .function("lacksNames", &MergeJob::lacks_names)
      .function("borrowNames", &MergeJob::borrow_names)
      .function("finish", &MergeJob::finish)
      .function("write", &write_output);
}

}  // namespace proflens
