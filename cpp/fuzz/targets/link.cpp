#include "base/json/writer.hpp"
#include "fuzz/properties.hpp"
#include "workspace/link/fragment.hpp"
#include "workspace/link/payload.hpp"
#include "workspace/link/presentation.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace proflens;
  // As a payload, the bytes get past the checksum.
  for (const auto& report :
       {link::read_fragment(as_text({data, size})), link::read_payload({data, size})}) {
    if (!report) continue;
    json::text_of(link::shared_json(*report));
    fuzz::require(!link::shared_markdown(*report, "").contains('\x1b'), "Markdown has no escape");
    const auto again = link::read_fragment(link::write_fragment(*report));
    fuzz::require(again && again->groups == report->groups && again->evidence == report->evidence,
                  "a report reads back equal");
  }
  return 0;
}
