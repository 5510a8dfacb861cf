#include <ranges>
#include "fuzz/properties.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace proflens;
  // scripts/fuzz.ts joins the files of a seed with this.
  constexpr std::string_view kSeparator = "<next file>";
  std::vector<Bytes> files;
  for (const auto file : std::views::split(as_text({data, size}), kSeparator)) {
    if (files.size() < 4) files.push_back(as_bytes(std::string_view(file.begin(), file.end())));
  }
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
