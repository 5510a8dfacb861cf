#include "fuzz/properties.hpp"
#include "heap/formats/indexed.hpp"
#include "heap/merge.hpp"
#include "heap/report/show.hpp"
#include "workspace/inspection.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace proflens;
  const Bytes bytes(data, size);
  const Inspection file = inspect("input", bytes);
  map_of(file, bytes).fields_in({0, size});
  if (!file.heap) return 0;
  const std::string shown =
      collect([&](Sink& out) { heap::write_sites(heap::Explorer(*file.heap), {}, out); });
  fuzz::require(!shown.contains('\x1b'), "a listing has no escape");
  if (file.heap->is_raw) return 0;

  collect([&](Sink& out) { heap::write_yaml(*file.heap, out); });
  Findings findings;
  const heap::Profile merged = heap::merge({&*file.heap, 1}, nullptr, findings);
  constexpr uint64_t kOffset = 64;
  const std::string written = std::string(kOffset, '\0') + heap::write_indexed(merged, kOffset);
  const auto again = heap::read_indexed(as_bytes(written), {kOffset, written.size() - kOffset});
  fuzz::require(again && again->records.size() == merged.records.size(),
                "what is written can be read");
  return 0;
}
