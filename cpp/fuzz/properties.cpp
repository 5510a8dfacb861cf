#include "fuzz/properties.hpp"

#include <cstdio>
#include <cstdlib>

#include "analysis/compare/diff.hpp"
#include "doctor/diagnosis.hpp"

namespace proflens::fuzz {

void require(bool condition, const char* property) {
  if (condition) return;
  std::fprintf(stderr, "this does not hold: %s\n", property);
  std::abort();
}

Outcome merge_all(std::span<const Bytes> files, const MergeOptions& options) {
  Merger merger(options);
  for (InputId id = 0; id < files.size(); ++id) merger.add({id, "input"}, files[id]);
  Merged merged = merger.finish();
  std::string output = merged.account.output ? collect([&](Sink& out) { merged.write(out); }) : "";
  return {std::move(merged.account), std::move(output)};
}

void require_stable(const std::string& output, const MergeOptions& options) {
  if (output.empty()) return;
  const Bytes bytes = as_bytes(output);
  require(read_strictly(bytes).is_sound(), "an output can be read");
  require(merge_all({&bytes, 1}, options).output == output, "an output converts to itself");
}

int read_and_write_back(Format format, Bytes file) {
  const Reading reading = read_strictly(file);
  if (reading.info.format != format) return -1;
  if (!reading.profile || reading.findings.reaches(Severity::Error)) return 0;
  if (has_suspicious_end(reading.info, file.size()) && diagnose(reading)) return 0;
  for (const bool text : {false, true}) {
    const MergeOptions options{.text = text,
                               .reader = &newest_release(),
                               .keep_vtable_symbols = true,
                               .allow_mixed = true,
                               .drop_memprof = true,
                               .drop_uniformity = true};
    const auto [account, output] = merge_all({&file, 1}, options);
    require(account.output || text, "what reads can be written");
    require_stable(output, options);
    // A warning tells of records that were dropped or counts that were saturated.
    if (output.empty() || account.findings.reaches(Severity::Warning)) continue;
    const Profile written = *read_strictly(as_bytes(output)).profile;
    for (const Layer layer : {Layer::Plain, Layer::ContextSensitive}) {
      const Diff diff(*reading.profile, written, layer);
      require(diff.tally(ChangeKind::Same).functions == diff.changes().size(),
              "the counters read back equal");
    }
  }
  return 0;
}

}  // namespace proflens::fuzz
