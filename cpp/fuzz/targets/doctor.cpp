#include "fuzz/properties.hpp"
#include "input/byte_report.hpp"
#include "workspace/check_report.hpp"
#include "workspace/link/fragment.hpp"
#include "workspace/show_report.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace proflens;
  const Bytes bytes(data, size);
  const Inspection file = inspect("input", bytes, {.consumer = find_release("17")});
  fuzz::require(file.profile || file.sample_profile() != nullptr || file.heap ||
                    !file.findings.kept().empty(),
                "a file that does not read says why");

  const ByteMap map = map_of(file, bytes);
  uint64_t end = 0;
  for (const Region& region : map.regions()) {
    fuzz::require(region.range.offset == end, "the sections have no gap");
    end = region.range.end();
  }
  fuzz::require(end == map.file().size(), "the sections reach the end");
  map.fields_in({0, std::min<uint64_t>(end, 4096)});

  const std::string report = collect([&](Sink& out) {
    Check check({.wants_link = true});
    const auto printed = text_check_writer(out, false, true);
    printed->add(check.add("input", bytes), bytes);
    check.conclude({});
    printed->finish(check, check.link("https://example.org/", false));
  });
  fuzz::require(!report.contains('\x1b'), "a report has no escape");
  fuzz::require(link::read_fragment(report.substr(report.rfind("https://"))).has_value(),
                "its link opens");
  collect([&](Sink& out) { write_show_json(file, {}, nullptr, out); });
  return 0;
}
