#pragma once

#include <string>
#include <string_view>

#include "base/bytes/cursor.hpp"
#include "input/byte_source.hpp"

namespace proflens::program {

/// The part of a file that holds one image, whose offsets count from the start of that part.
/// `what` names the bytes, for the message if they are not there.
class Extent {
 public:
  explicit Extent(ByteSource& file) : file_(&file), range_{0, file.size()} {}

  uint64_t size() const { return range_.length; }
  Result<Extent> part(ByteRange range, std::string_view what) const;
  Result<ByteRange> in_file(ByteRange range, std::string_view what) const;
  Result<Bytes> bytes(ByteRange range, std::string_view what) const;
  Result<Cursor> cursor(ByteRange range, std::string_view what,
                        ByteOrder order = ByteOrder::Little) const;

 private:
  ByteSource* file_;
  ByteRange range_;
};

Failure malformed(std::string_view detail);
Result<> check_section_count(uint64_t sections);
Result<> check_member_count(uint64_t members);
/// The text at this offset, up to a zero byte. Empty if the offset lies outside.
std::string name_at(Bytes table, uint64_t offset = 0);

/// Of 8 bytes or of 4.
inline uint64_t read_word(Cursor& cursor, bool is_wide) {
  return is_wide ? cursor.read<uint64_t>() : cursor.read<uint32_t>();
}

}  // namespace proflens::program
