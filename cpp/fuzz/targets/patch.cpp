#include "coverage/report/patch.hpp"

#include <algorithm>

#include "coverage/report/changes.hpp"
#include "fuzz/coverage_properties.hpp"
#include "fuzz/properties.hpp"
#include "tests/support/counted_code.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace proflens;
  const std::string_view text = as_text(Bytes(data, size));
  const auto files = coverage::report::read_patch(text);
  if (!files) return 0;
  fuzz::require(std::ranges::is_sorted(*files, {}, &coverage::report::PatchedFile::path),
                "the files are sorted by path");
  uint64_t added = 0;
  for (const auto& file : *files) {
    uint64_t last = 0;
    for (const auto& range : file.added) {
      fuzz::require(last < range.first && range.first <= range.last, "added lines are in order");
      last = range.last;
      added += range.size();
    }
  }
  fuzz::require(added <= static_cast<uint64_t>(std::ranges::count(text, '+')),
                "each added line is one of the patch");

  using testing::lines_run;
  static const testing::CountedCode code({"/app/a.c", "/app/b.c", "/app/src/a.c"},
                                         {{"f", {0}, {lines_run(1, 9, 1)}},
                                          {"g", {1}, {lines_run(2, 4, 0)}},
                                          {"h", {2}, {lines_run(1, 3, 1)}}});
  coverage::report::Report report = code.report();
  coverage::report::add_patch(report, *files);
  fuzz::require(report.patch->lines.count <= added, "only added lines count");
  fuzz::require_writable(report);
  return 0;
}
