#include "heap/formats/versions.hpp"

#include <string_view>

#include "heap/model/fields.hpp"

namespace proflens::heap {
namespace {

/// Without a last release, it goes on to the newest.
struct Span {
  std::string_view first;
  std::string_view last;

  std::span<const Release> releases() const { return releases_between(first, last); }
};

constexpr Span kRuntimes[kNewestRawVersion] = {
    {"14", "15"}, {"16", "16"}, {"17", "18"}, {"19", "21"}, {"22"}};
constexpr Span kRawReaders[kNewestRawVersion] = {
    {"14", "15"}, {"16", "16"}, {"17"}, {"19"}, {"22"}};
constexpr Span kIndexedReaders[kNewestIndexedVersion + 1] = {
    {"15", "19"}, {"19", "19"}, {"19"}, {"19"}, {"21"}};

}  // namespace

std::span<const Release> runtimes_writing(uint32_t raw_version) {
  return kRuntimes[raw_version - 1].releases();
}

std::span<const Release> releases_reading_raw(uint32_t raw_version) {
  return kRawReaders[raw_version - 1].releases();
}

std::span<const Release> releases_reading_indexed(uint32_t version) {
  return kIndexedReaders[version].releases();
}

size_t fields_known_to(const Release& release) {
  uint32_t version = 1;
  while (&release > &runtimes_writing(version).back()) ++version;
  return fields_in_raw(version);
}

}  // namespace proflens::heap
