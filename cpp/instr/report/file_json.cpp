#include "instr/report/file_json.hpp"

namespace proflens {
namespace {

std::vector<json::ReleaseRange> toolchains_json(const std::vector<ToolchainReleases>& toolchains) {
  std::vector<json::ReleaseRange> list;
  list.reserve(toolchains.size());
  for (const auto& [toolchain, releases] : toolchains) list.push_back({toolchain, releases});
  return list;
}

json::Summary summary_json(const Examination& file) {
  const Profile& profile = *file.profile;
  const ProfileTotals totals = totals_of(profile);
  json::Summary summary{.instrumentation = profile.has(flags::kIr)
                                               ? json::Instrumentation::Ir
                                               : json::Instrumentation::FrontEnd,
                        .functions = profile.functions.size(),
                        .executed_functions = totals.executed_functions,
                        .context_sensitive_functions = totals.context_sensitive_functions,
                        .counters = totals.counters,
                        .sites = {{totals.sites.begin(), totals.sites.end()}},
                        .traces = profile.traces.size(),
                        .total_count = {totals.total_count},
                        .max_count = {totals.max_count},
                        .first_counter_label = first_counter_label(profile),
                        .never_run_label = never_run_label(profile),
                        .binary_ids = binary_ids_json(profile.binary_ids),
                        .uniformity = profile.has_uniformity(),
                        .compressed_names = file.info.has_compressed_names,
                        .properties = properties_of(file, totals)};
  for (const flags::Description& flag : flags::kDescriptions) {
    if (profile.has(flag.mask)) summary.flags.push_back(flag.id);
  }
  if (profile.memprof)
    summary.memprof =
        json::Summary::MemProf{profile.memprof->version, profile.memprof->range.length};
  return summary;
}

}  // namespace

json::FormatAndVersion format_json(const FileInfo& info, const Findings& findings) {
  return {info.format, info.versions.empty() ? std::nullopt : std::optional(info.versions[0]),
          format_label(info, findings)};
}

std::vector<std::string> binary_ids_json(std::span<const std::string> ids) {
  std::vector<std::string> list;
  for (const std::string& id : ids) list.push_back(to_hex(as_bytes(id)));
  return list;
}

std::optional<json::Releases> releases_json(const FileInfo& info) {
  if (info.versions.empty() || !is_instrumentation(*info.format)) return std::nullopt;
  json::Releases releases{toolchains_json(toolchains_writing(*info.format, info.versions[0]))};
  if (releases.written_by.empty()) return std::nullopt;
  // No release reads a file that mixes versions either.
  if (!info.has_refused_layout && info.versions.size() == 1)
    releases.read_by = toolchains_json(toolchains_reading(*info.format, info.versions[0]));
  return releases;
}

json::Releases releases_json(std::span<const Release> writers, std::span<const Release> readers) {
  json::Releases releases;
  if (!writers.empty()) releases.written_by = {{"LLVM", llvm_range(writers)}};
  if (readers.empty()) return releases;
  const bool goes_on = &readers.back() == &newest_release();
  releases.read_by = {
      {"LLVM", goes_on ? std::string(readers.front().llvm) + " and later" : llvm_range(readers)}};
  return releases;
}

json::ExaminedFile examination_json(const Examination& file) {
  json::ExaminedFile report{.name = file.name,
                            .size = file.size,
                            .status = status_json(file.findings),
                            .format = {format_json(file.info, file.findings)},
                            .gzip = file.info.gzipped,
                            .releases = releases_json(file.info),
                            .findings = {findings_json(file.findings)}};
  if (file.profile) {
    report.functions = file.profile->functions.size();
    report.summary = summary_json(file);
  }
  if (file.salvage) report.salvage = diagnostic_json(file.salvage->prospect());
  return report;
}

}  // namespace proflens
