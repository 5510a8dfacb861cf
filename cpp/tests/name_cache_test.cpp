#include "instr/formats/name_cache.hpp"

#include "base/json/writer.hpp"
#include "instr/report/show_json.hpp"
#include "tests/support/programs.hpp"
#include "workspace/file_report.hpp"

namespace proflens::testing {
namespace {

std::string all_about(const std::string& bytes, NameCache* cache) {
  const Inspection file = inspect("a", as_bytes(bytes), {.name_cache = cache});
  return json::text_of(file_json(file)) +
         (file.profile ? json::text_of(content_json(*file.profile, {})) : "");
}

TEST(NameCache, ChangesNoResult) {
  const std::string small = build(numbered_program(12)).bytes;
  const std::string large = build(numbered_program(30, 1)).bytes;
  std::vector<std::string> files{small, large, small + large, large + small + small,
                                 build(numbered_program(12, 5)).bytes};
  for (size_t at = 0; at < small.size(); at += 5) files.emplace_back(small)[at] ^= 0x10;
  NameCache cache;
  for (int round = 0; round < 2; ++round) {
    for (const std::string& bytes : files)
      ASSERT_EQ(all_about(bytes, &cache), all_about(bytes, nullptr)) << &bytes - files.data();
  }
}

TEST(NameCache, LendsItsNamesToProfilesThatOutliveIt) {
  const std::string bytes = build(numbered_program(12)).bytes;
  auto cache = std::make_unique<NameCache>();
  const Examination one = examine("a", as_bytes(bytes), {.name_cache = cache.get()});
  const Examination other = examine("b", as_bytes(bytes), {.name_cache = cache.get()});
  cache.reset();
  EXPECT_EQ(one.profile->names.text(3), "f3");
  EXPECT_EQ(one.profile->names.text(3).data(), other.profile->names.text(3).data());
}

}  // namespace
}  // namespace proflens::testing
