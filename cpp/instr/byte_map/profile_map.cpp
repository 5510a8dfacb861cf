#include "instr/byte_map/profile_map.hpp"

#include <iterator>

#include "base/text_lines.hpp"
#include "instr/byte_map/formats.hpp"
#include "instr/doctor/reading.hpp"

namespace proflens {

ByteMap map_profile(Bytes file, uint64_t least_size) {
  ByteMap map(file);
  uint64_t profiles = 0;
  while (map.end() < file.size()) {
    const uint64_t start = find_magic(file, map.end());
    const ByteRange before{map.end(), start - map.end()};
    if (before.length > 0 && text::looks_like_text(slice(file, before))) map.add_text(before);
    if (start == file.size()) break;
    if (const auto part = part_at(file, start)) {
      map_raw_part(map, *part, ++profiles);
    } else if (!map_indexed(map, start)) {
      // Nothing is known of the rest of an unknown version, but a known one's header was cut.
      const bool is_cut =
          least_size > file.size() &&
          file.size() - start < raw::header_size(std::rbegin(raw::kLayouts)->version);
      map.add(name_of(Section::Header), {start, is_cut ? least_size - start : kPreambleBytes}, 0,
              [file, start](FieldList& fields) { decode_preamble(fields, file, start); });
    }
  }
  map.finish(least_size);
  return map;
}

}  // namespace proflens
