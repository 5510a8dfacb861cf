#pragma once

#include <cstdint>
#include <span>

#include "base/releases.hpp"

namespace proflens::heap {

inline constexpr uint32_t kNewestRawVersion = 5;
inline constexpr uint32_t kNewestIndexedVersion = 4;

/// The first indexed version with each feature.
namespace since {
inline constexpr uint32_t kVersionWord = 1;
inline constexpr uint32_t kStackTable = 2;
inline constexpr uint32_t kStackArray = 3;
inline constexpr uint32_t kCalleesAndData = 4;
}  // namespace since

/// These take a version from 1 to the newest.
std::span<const Release> runtimes_writing(uint32_t raw_version);
std::span<const Release> releases_reading_raw(uint32_t raw_version);
/// This takes one from 0.
std::span<const Release> releases_reading_indexed(uint32_t version);

/// How many of the fields a release knows. It refuses a schema with any other.
size_t fields_known_to(const Release& release);

}  // namespace proflens::heap
