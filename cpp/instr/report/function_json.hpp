#pragma once

#include <cstdint>
#include <span>

#include "instr/report/json.hpp"

namespace proflens {

inline constexpr std::string_view kValueKindIds[] = {"indirect-call", "memory-size", "vtable"};

/// A part of a list that may be too long to send whole.
struct Page {
  size_t first = 0;
  size_t count = SIZE_MAX;

  template <typename T>
  std::span<const T> of(std::span<const T> all) const {
    const auto rest = all.subspan(std::min(first, all.size()));
    return rest.first(std::min(count, rest.size()));
  }
};

/// What a table shows of the function at this index.
Json row_json(const Profile& profile, uint32_t index);
/// The row, and how much else the function has.
Json detail_json(const Profile& profile, uint32_t index);
Json counters_json(const Profile& profile, const Function& function, Page page = {});
Json bitmap_json(const Profile& profile, const Function& function, Page page = {});
/// The sites of all kinds as one list.
Json sites_json(const Profile& profile, const Function& function, Page page = {});

}  // namespace proflens
