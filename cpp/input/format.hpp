#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>

namespace proflens {

/// The forms of a profile. The first three are those of instrumentation profiles.
enum class Format : uint8_t {
  Raw,
  Indexed,
  Text,
  SampleText,
  SampleBinary,
  SampleCompact,
  SampleExtBinary,
  SampleGcc,
  HeapRaw,
};

inline constexpr std::string_view kFormatIds[] = {"raw",
                                                  "indexed",
                                                  "text",
                                                  "sample-text",
                                                  "sample-binary",
                                                  "sample-compact",
                                                  "sample-extbinary",
                                                  "sample-gcc",
                                                  "heap-raw"};

constexpr std::string_view name_of(Format format) {
  return kFormatIds[static_cast<size_t>(format)];
}

/// For people. A version may follow it.
constexpr std::string_view label_of(Format format) {
  constexpr std::string_view kLabels[std::size(kFormatIds)] = {"raw",
                                                               "indexed",
                                                               "text",
                                                               "sample profile, text",
                                                               "sample profile, binary",
                                                               "sample profile, compact",
                                                               "sample profile, extbinary",
                                                               "sample profile, GCC",
                                                               "heap profile, raw"};
  return kLabels[static_cast<size_t>(format)];
}

constexpr bool is_instrumentation(Format format) { return format <= Format::Text; }
constexpr bool is_sample(Format format) {
  return format >= Format::SampleText && format <= Format::SampleGcc;
}

}  // namespace proflens
