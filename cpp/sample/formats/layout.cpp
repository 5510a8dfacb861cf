#include "sample/formats/layout.hpp"

#include <algorithm>

namespace proflens::sample {

bool Layout::has_section(Section section, uint64_t flag) const {
  return std::ranges::any_of(sections, [&](const SectionEntry& entry) {
    return entry.is(section) && (entry.flags & flag) == flag;
  });
}

bool Layout::is_modern() const {
  return has_section(Section::Contexts) || has_section(Section::Functions, kFlatFlag);
}

}  // namespace proflens::sample
