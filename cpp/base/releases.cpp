#include "base/releases.hpp"

#include <algorithm>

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

std::string range(std::string_view first, std::string_view last) {
  return first == last ? std::string(first) : std::string(first) + " to " + std::string(last);
}

}  // namespace

std::span<const Release> all_releases() { return kReleases; }

const Release& newest_release() { return all_releases().back(); }

const Release* find_release(std::string_view name) {
  for (const Release& release : kReleases) {
    if (name == release.llvm || name.starts_with(std::string(release.llvm) + '.')) return &release;
  }
  return nullptr;
}

std::span<const Release> releases_between(std::string_view first, std::string_view last) {
  return {find_release(first), (last.empty() ? &newest_release() : find_release(last)) + 1};
}

std::string_view first_rust_of(std::span<const Release> releases) {
  const auto found = std::ranges::find_if(releases, [](auto& r) { return !r.first_rust.empty(); });
  return found == releases.end() ? "" : found->first_rust;
}

std::string llvm_range(std::span<const Release> releases) {
  return releases.empty() ? "" : range(releases.front().llvm, releases.back().llvm);
}

std::string rust_range(std::span<const Release> releases) {
  const std::string_view first = first_rust_of(releases);
  return first.empty() ? "" : range(first, releases.back().last_rust);
}

std::string release_label(const Release& release) {
  const std::string rust = rust_range({&release, 1});
  return "LLVM " + std::string(release.llvm) + (rust.empty() ? "" : " (Rust " + rust + ")");
}

}  // namespace proflens
