#include "instr/merge/input_metadata.hpp"

#include <algorithm>

namespace proflens {

InputMetadata metadata_of(const Profile& profile, const FileInfo& info) {
  InputMetadata metadata{.functions = profile.functions.size(),
                         .flags = profile.flags,
                         .binary_ids = profile.binary_ids,
                         .traces = profile.traces,
                         .trace_stream_size = profile.trace_stream_size,
                         .has_memprof = profile.memprof.has_value(),
                         .has_uniformity = profile.has_uniformity()};
  for (const Function& function : profile.functions) {
    if (profile.is_pseudo(function)) continue;
    metadata.total_count =
        saturating_add(metadata.total_count, saturating_sum(profile.counters_of(function)));
  }
  if (metadata.functions > 0) {
    const uint32_t version = info.versions.empty() ? 0 : std::ranges::max(info.versions);
    metadata.profiles.push_back(
        {profile.flags, version, !profile.bitmaps.empty(), weigh_hashes(profile)});
  }
  return metadata;
}

}  // namespace proflens
