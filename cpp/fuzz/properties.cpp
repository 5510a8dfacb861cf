#include "fuzz/properties.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <ranges>
#include <set>

#include "base/bytes/zlib.hpp"
#include "instr/compare/diff.hpp"
#include "instr/doctor/diagnosis.hpp"

namespace proflens::fuzz {
namespace {

/// What a function has beside its counters. A value that stands twice at a site is summed.
auto extras_of(const Profile& profile, const Function& function, bool keeps_targets) {
  std::array<std::vector<std::map<uint64_t, uint64_t>>, kValueKinds.size()> sites;
  for (const ValueKind kind : kValueKinds) {
    for (const Site& site : profile.sites_of(function, kind)) {
      auto& counts = sites[kind].emplace_back();
      for (const auto [value, count] : profile.values_of(site)) {
        uint64_t& sum = counts[keeps_targets || !has_named_values(kind) ? value : 0];
        sum = saturating_add(sum, count);
      }
    }
  }
  return std::pair(std::string(as_text(profile.bitmap_of(function))), sites);
}

void require_equal_extras(const Profile& read, const Profile& written, bool is_text) {
  std::multimap<std::pair<std::string_view, uint64_t>, const Function*> originals;
  for (const Function& function : read.functions)
    originals.emplace(std::pair(read.name_of(function), function.hash), &function);
  for (const Function& function : written.functions) {
    const std::pair key(written.name_of(function), function.hash);
    if (originals.count(key) > 1) continue;
    require(originals.contains(key) && extras_of(read, *originals.find(key)->second, !is_text) ==
                                           extras_of(written, function, !is_text),
            "bitmaps and values read back equal");
  }
}

void require_equal_sections(const Profile& read, const Profile& written,
                            const MergeOptions& options) {
  const std::set ids(read.binary_ids.begin(), read.binary_ids.end());
  require(options.text || std::ranges::equal(ids, written.binary_ids),
          "binary ids read back equal");
  std::multiset<TemporalTrace> traces(read.traces.begin(), read.traces.end());
  std::erase_if(traces, [](const TemporalTrace& trace) { return trace.name_refs.empty(); });
  require(
      written.traces.size() == std::min<uint64_t>(traces.size(), options.trace_reservoir_size) &&
          std::ranges::includes(traces, written.traces),
      "traces read back equal");
}

/// A merge may give these the spelling of a later release.
bool has_old_local_names(const Profile& profile) {
  const auto has_colon = [&](NameId id) { return profile.names.text(id).contains(':'); };
  return profile.has(flags::kIr) &&
         std::ranges::any_of(std::views::iota(NameId{0}, static_cast<NameId>(profile.names.size())),
                             has_colon);
}

bool warns_of_loss(const Diagnostic& diagnostic) {
  const Code code = diagnostic.code();
  return diagnostic.severity == Severity::Warning &&
         (code == Code::CountMismatch || code == Code::CounterOverflow ||
          code == Code::DataDropped);
}

}  // namespace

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
  const Reading reading = read_strictly(bytes);
  require(reading.is_sound(), "an output can be read");
  if (has_old_local_names(*reading.profile)) return;
  require(merge_all({&bytes, 1}, options).output == output, "an output converts to itself");
}

int read_and_write_back(Format format, Bytes file) {
  // A front end unwraps gzip before any reader sees it.
  if (is_gzip(file)) return -1;
  const Reading reading = read_strictly(file);
  if (reading.info.format != format) return -1;
  if (!reading.profile || reading.findings.reaches(Severity::Error)) return 0;
  if (has_suspicious_end(reading.info, file.size()) && diagnose(reading)) return 0;
  for (const bool text : {false, true}) {
    const MergeOptions options{.text = text,
                               .consumer = &newest_release(),
                               .keep_vtable_symbols = true,
                               .allow_mixed = true,
                               .drop_memprof = true,
                               .drop_uniformity = true};
    const auto [account, output] = merge_all({&file, 1}, options);
    require(account.output || text, "what reads can be written");
    require_stable(output, options);
    if (output.empty() || std::ranges::any_of(account.findings.kept(), warns_of_loss)) continue;
    if (has_old_local_names(*reading.profile)) continue;
    const Profile written = *read_strictly(as_bytes(output)).profile;
    for (const Layer layer : {Layer::Plain, Layer::ContextSensitive}) {
      const Diff diff(*reading.profile, written, layer);
      require(diff.tally(ChangeKind::Same).functions == diff.changes().size(),
              "the counters read back equal");
    }
    require_equal_extras(*reading.profile, written, text);
    require_equal_sections(*reading.profile, written, options);
  }
  return 0;
}

}  // namespace proflens::fuzz
