#pragma once

#include <functional>
#include <optional>

#include "instr/doctor/reading.hpp"
#include "instr/model/section.hpp"

namespace proflens {

/// How far a landmark is looked for.
inline constexpr uint64_t kLargestShift = 1 << 16;

/// A section that can be told by its content. If it is not where the header puts it, bytes were
/// added or removed before it.
struct Landmark {
  Section section;
  uint64_t offset;
  std::function<bool(uint64_t)> is_at;
};

/// The names of a raw profile, or the hash table of an indexed one.
std::optional<Landmark> landmark_of(const Reading& reading);

}  // namespace proflens
