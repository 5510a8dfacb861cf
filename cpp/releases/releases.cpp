#include "releases/releases.hpp"

#include <algorithm>
#include <utility>

namespace proflens {
namespace {

constexpr Release kReleases[] = {
    {"3.5", 1, 1},
    {"3.6", 1, 2},
    {"3.7", 1, 2},
    {"3.8", 2, 3},
    {"3.9", 4, 4},
    {"4", 4, 4},
    {"5", 4, 4},
    {"6", 4, 5},
    {"7", 4, 5},
    {"8", 4, 5, "1.34", "1.37"},
    {"9", 4, 5, "1.38", "1.44"},
    {"10", 5, 5, "1.45", "1.46"},
    {"11", 5, 6, "1.47", "1.51"},
    {"12", 5, 7, "1.52", "1.55"},
    {"13", 7, 7, "1.56", "1.59"},
    {"14", 8, 7, "1.60", "1.64"},
    {"15", 8, 8, "1.65", "1.69"},
    {"16", 8, 9, "1.70", "1.72"},
    {"17", 8, 10, "1.73", "1.77"},
    {"18", 9, 11, "1.78", "1.81"},
    {"19", 10, 12, "1.82", "1.86"},
    {"20", 10, 12, "1.87", "1.90"},
    {"21", 10, 12, "1.91", "1.94"},
    {"22", 10, 13, "1.95", "1.98"},
    {"23", 11, 14, "1.99", "1.100"},
};

/// Apple and Google ship snapshots, so their versions are known from reports, not from LLVM's.
struct VendorRelease {
  std::string_view toolchain;
  Format format;
  uint32_t version;
  std::string_view first;
  std::string_view releases;
};

constexpr VendorRelease kVendorReleases[] = {
    {"Xcode", Format::Raw, 5, "12", "probably 12"},
    {"Xcode", Format::Raw, 8, "15.4", "15.4 to 16.2 (probably from 14.3)"},
    {"Xcode", Format::Raw, 10, "16.3", "16.3 (probably up to 26)"},
    {"NDK", Format::Raw, 4, "r20", "r20 to r21"},
    {"NDK", Format::Raw, 5, "r22", "probably r22 to r23"},
    {"NDK", Format::Raw, 8, "r26", "r26 (probably r25 too)"},
    {"NDK", Format::Raw, 9, "r27", "r27"},
    {"NDK", Format::Raw, 10, "r29", "probably r29 to r30"},
    {"NDK", Format::Indexed, 5, "r20", "r20 to r21"},
    {"NDK", Format::Indexed, 10, "r26", "r26"},
    {"NDK", Format::Indexed, 11, "r27", "r27"},
};

std::string range(std::string_view first, std::string_view last) {
  return first == last ? std::string(first) : std::string(first) + " to " + std::string(last);
}

std::string onwards(std::string_view first) { return std::string(first) + " and later"; }

std::string_view first_rust_of(std::span<const Release> releases) {
  const auto found = std::ranges::find_if(releases, [](auto& r) { return !r.first_rust.empty(); });
  return found == releases.end() ? "" : found->first_rust;
}

}  // namespace

std::string_view name_of(Format format) {
  constexpr std::string_view kNames[] = {"raw", "indexed", "text"};
  return kNames[std::to_underlying(format)];
}

std::span<const Release> all_releases() { return kReleases; }

const Release& newest_release() { return all_releases().back(); }

const Release* find_release(std::string_view name) {
  for (const Release& release : kReleases) {
    if (name == release.llvm || name.starts_with(std::string(release.llvm) + '.')) return &release;
  }
  return nullptr;
}

std::span<const Release> releases_writing(Format format, uint32_t version) {
  return std::ranges::equal_range(kReleases, version, {},
                                  [&](const Release& r) { return r.version_of(format); });
}

std::string llvm_range(std::span<const Release> releases) {
  return releases.empty() ? "" : range(releases.front().llvm, releases.back().llvm);
}

std::string rust_range(std::span<const Release> releases) {
  const std::string_view first = first_rust_of(releases);
  return first.empty() ? "" : range(first, releases.back().last_rust);
}

std::vector<ToolchainReleases> toolchains_writing(Format format, uint32_t version) {
  const auto writers = releases_writing(format, version);
  if (writers.empty()) return {};
  std::vector<ToolchainReleases> toolchains = {{"LLVM", llvm_range(writers)}};
  if (const std::string rust = rust_range(writers); !rust.empty()) {
    toolchains.push_back({"Rust", rust});
  }
  for (const VendorRelease& vendor : kVendorReleases) {
    if (vendor.format == format && vendor.version == version) {
      toolchains.push_back({vendor.toolchain, std::string(vendor.releases)});
    }
  }
  return toolchains;
}

std::vector<ToolchainReleases> toolchains_reading(Format format, uint32_t version) {
  const auto writers = releases_writing(format, version);
  if (format == Format::Raw || writers.empty()) return toolchains_writing(format, version);
  const std::span<const Release> readers(writers.data(), std::end(kReleases));
  std::vector<ToolchainReleases> toolchains = {{"LLVM", onwards(readers.front().llvm)},
                                               {"Rust", onwards(first_rust_of(readers))}};
  for (const VendorRelease& vendor : kVendorReleases) {
    if (vendor.format == format && vendor.version >= version &&
        vendor.toolchain != toolchains.back().toolchain) {
      toolchains.push_back({vendor.toolchain, onwards(vendor.first)});
    }
  }
  return toolchains;
}

}  // namespace proflens
