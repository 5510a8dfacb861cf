#include "fuzz/coverage_properties.hpp"
#include "fuzz/pieces.hpp"
#include "tests/support/object_builder.hpp"

// The input is a profile and then sections, so that one can grow without breaking a table.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace proflens;
  constexpr const char* kSections[] = {"__llvm_covmap", "__llvm_covfun", "__llvm_prf_names"};
  const std::vector<Bytes> pieces = fuzz::pieces_of({data, size}, 1 + std::size(kSections));
  testing::ObjectFile object;
  for (const char* const name : kSections)
    object.sections.push_back({name, std::string(as_text(pieces[1 + object.sections.size()]))});
  fuzz::measure_and_write(testing::elf(object), pieces[0]);
  return 0;
}
