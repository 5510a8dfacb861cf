#include "workspace/file_report.hpp"

#include "heap/formats/versions.hpp"
#include "sample/formats/readers_by_release.hpp"

namespace proflens {

std::optional<json::Releases> releases_of(const Inspection& file) {
  if (const sample::Profile* const profile = file.sample_profile())
    return releases_json({}, sample::readers_of(file.samples->layout, *profile).releases);
  if (file.info.format != Format::HeapRaw || file.info.versions.empty())
    return releases_json(file.info);
  const uint32_t version = file.info.versions[0];
  return releases_json(heap::runtimes_writing(version), heap::releases_reading_raw(version));
}

json::FileReport file_json(const Inspection& file) {
  json::FileReport report{{examination_json(file)}};
  report.file.fields.releases = releases_of(file);
  if (const sample::Profile* const profile = file.sample_profile()) {
    report.file.fields.functions = profile->functions.size();
    report.sample = sample::summary_json(*profile);
  }
  if (file.heap) report.heap = heap::summary_json(*file.heap);
  return report;
}

}  // namespace proflens
