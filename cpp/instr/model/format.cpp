#include "instr/model/format.hpp"

#include <algorithm>

namespace proflens {
namespace {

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

std::string onwards(std::string_view first) { return std::string(first) + " and later"; }

}  // namespace

std::span<const Release> releases_writing(Format format, uint32_t version) {
  return std::ranges::equal_range(all_releases(), version, {},
                                  [&](const Release& r) { return version_of(r, format); });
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
  const std::span<const Release> consumers(writers.data(), &newest_release() + 1);
  std::vector<ToolchainReleases> toolchains = {{"LLVM", onwards(consumers.front().llvm)},
                                               {"Rust", onwards(first_rust_of(consumers))}};
  for (const VendorRelease& vendor : kVendorReleases) {
    if (vendor.format == format && vendor.version >= version &&
        vendor.toolchain != toolchains.back().toolchain) {
      toolchains.push_back({vendor.toolchain, onwards(vendor.first)});
    }
  }
  return toolchains;
}

}  // namespace proflens
