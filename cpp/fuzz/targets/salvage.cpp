#include "fuzz/properties.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace proflens;
  const Bytes file(data, size);
  const MergeOptions options{
      .consumer = &newest_release(), .failure_mode = FailureMode::All, .salvage = true};
  fuzz::require_stable(fuzz::merge_all({&file, 1}, options).output, options);
  return 0;
}
