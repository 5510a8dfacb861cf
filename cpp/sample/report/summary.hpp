#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes/numbers.hpp"
#include "base/json/property.hpp"
#include "sample/model/profile.hpp"

namespace proflens::json {

/// docs/json.md explains the fields.
struct SampleSummary {
  std::vector<std::string_view> flags;
  uint64_t functions = 0;
  uint64_t inlined_callees = 0;
  uint64_t lines = 0;
  Count total_samples{};
  Count max_samples{};
  Count hot_threshold{};
  uint64_t symbols = 0;
  std::vector<Property> properties;
  JSON_FIELDS(SampleSummary, flags, functions, inlined_callees, lines, total_samples, max_samples,
              hot_threshold, symbols, properties)
};

}  // namespace proflens::json

namespace proflens::sample {

json::SampleSummary summary_json(const Profile& profile);

/// "pseudo probes and compression", or nothing.
std::string traits_label(const Profile& profile);

}  // namespace proflens::sample
