#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"

namespace proflens {

/// Counts names, and keeps as many as suit a fact.
struct NameSamples {
  static constexpr size_t kMostKept = 20;

  void add(std::string_view name) {
    if (count++ < kMostKept) first.push_back(excerpt(name));
  }

  uint64_t count = 0;
  std::vector<std::string> first;
};

}  // namespace proflens
