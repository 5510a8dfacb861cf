#include "fuzz/coverage_properties.hpp"
#include "program/document.hpp"
#include "program/symbols.hpp"
#include "tests/support/object_builder.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace proflens;
  const std::string_view bytes = as_text(Bytes(data, size));
  testing::StoredFile file(bytes);
  ProgramDocument("input", file).report();
  const auto images = program::read_images(file);
  if (!images) return 0;
  for (const program::Image& image : *images) {
    if (!image.is_apart) std::ignore = program::function_symbols(image, file);
  }
  fuzz::measure_and_write(bytes, {});
  return 0;
}
