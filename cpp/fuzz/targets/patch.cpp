#include "coverage/report/patch.hpp"

#include <algorithm>

#include "fuzz/properties.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace proflens;
  const std::string_view text = as_text(Bytes(data, size));
  const auto files = coverage::report::read_patch(text);
  if (!files) return 0;
  fuzz::require(std::ranges::is_sorted(*files, {}, &coverage::report::PatchedFile::path),
                "the files are sorted by path");
  return 0;
}
