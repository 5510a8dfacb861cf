#include "instr/report/labels.hpp"

#include <bit>
#include <utility>

#include "base/diagnostics/wording.hpp"
#include "base/names/symbol_name.hpp"

namespace proflens {
namespace {

/// The runtime keeps 0 to 8 and the powers of two up to 512 exactly, and puts each size in between
/// at the power below it plus one.
std::string size_label(uint64_t bucket) {
  constexpr uint64_t kLargestExact = 512;
  if (bucket == kLargestExact + 1) return std::to_string(bucket) + " bytes or more";
  if (bucket > 8 && bucket < kLargestExact && std::has_single_bit(bucket - 1)) {
    return std::to_string(bucket) + " to " + counted(2 * bucket - 3, "byte");
  }
  return counted(bucket, "byte");
}

std::string binary_id_list(const Profile& profile) {
  constexpr size_t kMostListed = 8;
  std::vector<std::string> ids;
  for (const std::string& id : profile.binary_ids) {
    if (ids.size() == kMostListed) {
      ids.push_back(counted(profile.binary_ids.size() - kMostListed, "other"));
      break;
    }
    ids.push_back(to_hex(as_bytes(excerpt(id))));
  }
  return listed(ids);
}

std::vector<std::string> mode_labels(uint64_t profile_flags) {
  std::vector<std::string> modes;
  for (const flags::Description& flag : flags::kDescriptions) {
    if ((profile_flags & flag.mask & ~flags::kIr) != 0) modes.emplace_back(flag.label);
  }
  return modes;
}

}  // namespace

std::string format_label(const FileInfo& info, const Findings& findings) {
  if (!info.format) {
    const Code code = findings.kept().empty() ? Code::Unreadable : findings.kept().front().code();
    return code == Code::EmptyRawProfile ? "empty"
           : code == Code::NotAProfile   ? "not a profile"
           : code == Code::Wrapped       ? "wrapped"
           : info.gzipped                ? "gzip"
                                         : "unknown format";
  }
  std::string label(label_of(*info.format));
  std::vector<std::string> versions;
  versions.reserve(info.versions.size());
  for (const uint32_t version : info.versions) versions.push_back(std::to_string(version));
  if (!versions.empty())
    label += (versions.size() > 1 ? " versions " : " version ") + listed(versions);
  return info.gzipped ? label + " in gzip" : label;
}

std::string_view instrumentation_label(uint64_t flags) {
  return (flags & flags::kIr) != 0 ? "IR" : "front-end";
}

std::string kind_label(uint64_t flags) {
  std::string label(instrumentation_label(flags));
  for (const std::string& mode : mode_labels(flags)) label += ", " + mode;
  return label;
}

std::string_view first_counter_label(const Profile& profile) {
  return profile.counter_zero_is_entry() ? "Entry count" : "Counter 0";
}

std::string_view never_run_label(const Profile& profile) {
  return profile.has(flags::kIr) ? "Never run, or inlined" : "Never run";
}

std::string_view site_label(ValueKind kind) {
  constexpr std::string_view kLabels[] = {"Indirect call site", "Memory operation site",
                                          "Vtable site"};
  return kLabels[kind];
}

std::string value_label(const Profile& profile, ValueKind kind, uint64_t value) {
  if (!has_named_values(kind)) return size_label(value);
  if (value == 0) return "a target outside the instrumented code";
  const std::string_view name = profile.names.text_of_ref(value);
  if (name.empty()) return "an unnamed target with the hash " + hex_word(value);
  return function_label(name);
}

std::vector<Property> properties_of(const Examination& file, const ProfileTotals& totals) {
  const Profile& profile = *file.profile;
  std::vector<Property> properties;
  const auto add = [&](std::string_view label, std::string value) {
    if (!value.empty()) properties.push_back({label, std::move(value)});
  };
  const auto add_count = [&](std::string_view label, uint64_t count) {
    if (count > 0) add(label, std::to_string(count));
  };

  add("Instrumentation", std::string(instrumentation_label(profile.flags)));
  add("Modes", listed(mode_labels(profile.flags)));
  if (file.info.format == Format::Raw) add("Target", describe_target(*file.info.signature));
  if (file.info.has_compressed_names) add("Names", "compressed with zlib");
  if (file.info.parts.size() > 1) add_count("Profiles in the file", file.info.parts.size());
  add_count("Context-sensitive functions", totals.context_sensitive_functions);
  add_count("Indirect call sites", totals.sites[IndirectCall]);
  add_count("Memory operation sites", totals.sites[MemorySize]);
  add_count("Vtable sites", totals.sites[VTable]);
  add_count("MC/DC bitmap bytes", totals.bitmap_bytes);
  add_count("Temporal traces", profile.traces.size());
  if (profile.has_uniformity()) add("GPU uniformity data", "present");
  if (profile.memprof) {
    add("MemProf section", "version " + std::to_string(profile.memprof->version) + ", " +
                               counted(profile.memprof->range.length, "byte"));
  }
  add(profile.binary_ids.size() > 1 ? "Binary ids" : "Binary id", binary_id_list(profile));
  return properties;
}

}  // namespace proflens
