#include "workspace/stored_coverage.hpp"

#include "fuzz/coverage_properties.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace proflens;
  const auto stored = StoredCoverage::read(as_text(Bytes(data, size)));
  if (stored)
    fuzz::require_writable(stored->report({coverage::report::files_without(stored->files(), {})}));
  return 0;
}
