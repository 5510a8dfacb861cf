#include <emscripten/bind.h>

#include <new>
#include <string>

#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/wording.hpp"
#include "workspace/queries/queries.hpp"

namespace proflens {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(HeapView);
EMSCRIPTEN_DECLARE_VAL_TYPE(ChunkReceiver);
EMSCRIPTEN_DECLARE_VAL_TYPE(LentFileReader);

/// Each worker has a module of its own.
queries::Host& host() {
  static queries::Host only;
  return only;
}

/// The inbox, with this size. Null if memory is short.
HeapView reserve(double size) {
  const auto room = host().inbox.renew(static_cast<uint64_t>(size));
  return HeapView(room ? val(emscripten::typed_memory_view(room->size(), room->data()))
                       : val::null());
}

void read_lent_files_with(const LentFileReader& read) {
  host().read_lent = [read](uint32_t file, uint64_t offset, std::span<uint8_t> into) {
    return read(file, static_cast<double>(offset),
                emscripten::typed_memory_view(into.size(), into.data()))
        .as<std::string>();
  };
}

/// Hands the answer over in chunks. Returns what is wrong with the request, or nothing.
std::string ask(const std::string& name, const std::string& request, const ChunkReceiver& receive,
                size_t chunk_bytes) {
  Sink sink(
      [&](Bytes chunk) { receive(emscripten::typed_memory_view(chunk.size(), chunk.data())); },
      chunk_bytes);
  const auto outcome = queries::Queries::all().ask(host(), name, request, sink);
  sink.flush();
  return outcome ? "" : outcome.error().message;
}

/// The core cannot unwind, so a failed allocation throws in JavaScript, and ends the module's use.
void throw_when_memory_runs_out() {
  const Diagnostic fault(FileReason::OutOfMemory);
  static const std::string message = message_of(fault) + ": " + advice_of(fault).front();
  std::set_new_handler([] {
    val error = val::global("Error").new_(val::u8string(message.c_str()));
    error.set("name", val("OutOfMemory"));
    error.throw_();
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(proflens) {
  emscripten::register_type<HeapView>("Uint8Array | null");
  emscripten::register_type<ChunkReceiver>("(chunk: Uint8Array) => void");
  emscripten::register_type<LentFileReader>(
      "(file: number, offset: number, into: Uint8Array) => string");
  throw_when_memory_runs_out();
  emscripten::function("reserve", &reserve);
  emscripten::function("readLentFilesWith", &read_lent_files_with);
  emscripten::function("ask", &ask);
}

}  // namespace proflens
