#include <algorithm>

#include "fuzz/pieces.hpp"
#include "fuzz/properties.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace proflens;
  std::vector<Bytes> files = fuzz::pieces_of({data, size});
  files.resize(std::min<size_t>(files.size(), 4));
  MergeOptions options{
      .consumer = &newest_release(), .failure_mode = FailureMode::All, .allow_mixed = true};
  const std::string output = fuzz::merge_all(files, options).output;
  fuzz::require_stable(output, options);
  std::ranges::reverse(files);
  options.program_cache_bytes = 0;
  fuzz::require(fuzz::merge_all(files, options).output == output,
                "neither the order nor the fast path changes a byte");
  return 0;
}
