#include "fuzz/properties.hpp"
#include "sample/merge/merger.hpp"
#include "sample/report/byte_map.hpp"
#include "sample/report/overlap.hpp"
#include "sample/report/show.hpp"

namespace {

using namespace proflens;

/// Nothing if the bytes cannot be read, or the options cannot hold them.
std::optional<std::string> rewritten(Bytes bytes, const sample::MergeOptions& options) {
  Findings findings;
  sample::Examination file = sample::examine(bytes, nullptr, findings);
  if (!file.is_read) return std::nullopt;
  sample::Merger merger(options);
  merger.add(0, "input", std::move(file), 1);
  const auto output = merger.finish(findings);
  if (!output) return std::nullopt;
  return collect([&](Sink& out) { output->write(out); });
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const Bytes bytes(data, size);
  Findings findings;
  const sample::Examination file = sample::examine(bytes, find_release("13"), findings);
  sample::map_bytes(bytes, file, 0).fields_in({0, size});
  fuzz::require(file.is_read || findings.reaches(Severity::Error),
                "a file that does not read says why");
  if (!file.is_read) return 0;
  const std::string shown = collect([&](Sink& out) {
    sample::write_show(file, {.detailed_summary = true, .hot_functions = true}, out);
    sample::write_overlap({file.profile, file.profile}, "a", "b", {.value_cutoff = 0}, out);
  });
  fuzz::require(!shown.contains('\x1b'), "a listing has no escape");

  using enum sample::Encoding;
  for (const sample::Encoding encoding : {Text, Binary, ExtBinary}) {
    const auto once = rewritten(bytes, {.encoding = encoding});
    if (!once || once->empty()) continue;
    fuzz::require(rewritten(as_bytes(*once), {.encoding = encoding}).has_value(),
                  "what is written can be read");
  }
  for (const auto nesting : {sample::Nesting::Flat, sample::Nesting::Nested})
    rewritten(bytes, {.nesting = nesting});
  return 0;
}
