#include <ranges>
#include <string>

#include "doctor/causes/causes.hpp"
#include "formats/indexed/layout.hpp"

namespace proflens::causes {

Verdict wrong_version_word(const Reading& reading) {
  if (!reading.info.signature || !reading.is_damaged() || !reading.info.parts.empty() ||
      reading.info.versions.empty()) {
    return std::nullopt;
  }
  const Signature& signature = *reading.info.signature;
  const uint32_t declared = reading.info.versions.front();
  const uint32_t newest = signature.format == Format::Raw ? std::rbegin(raw::kLayouts)->version
                                                          : indexed::kNewestVersion;
  const size_t lowest_byte = signature.order == ByteOrder::Little ? 8 : 15;
  std::string trial(as_text(reading.content));
  // Several versions can share a layout, so the nearest is named.
  for (uint32_t distance = 1; distance < newest; ++distance) {
    for (const uint32_t version : {declared - distance, declared + distance}) {
      if (version > newest) continue;
      trial[lowest_byte] = static_cast<char>(version);
      const Reading other = read_strictly(as_bytes(trial));
      if (!other.is_sound() || other.profile->functions.empty()) continue;
      return Diagnosis{Diagnostic(Reason::WrongVersionWord)
                           .at(Section::Header, {8, 8})
                           .with("header_version", uint64_t{declared})
                           .with("layout_version", uint64_t{version})};
    }
  }
  return std::nullopt;
}

}  // namespace proflens::causes
