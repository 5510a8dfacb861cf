#include "instr/formats/binary_ids.hpp"

#include <algorithm>
#include "instr/catalogue/reasons.hpp"

namespace proflens {

Result<> read_binary_ids(Cursor cursor, Section section, IdPadding padding,
                         std::vector<std::string>& ids) {
  const ByteRange whole = cursor.next(cursor.remaining());
  const bool is_padded = has_padded_ids(padding, whole.length);
  while (!cursor.at_end()) {
    if (!cursor.has(8)) {
      return fail(Diagnostic(InstrReason::BinaryIdNoRoomForLength)
                      .at(section, cursor.next(cursor.remaining()))
                      .with("bound", cursor.remaining()));
    }
    const auto length = cursor.read<uint64_t>();
    if (length == 0)
      return fail(Diagnostic(InstrReason::BinaryIdEmpty).at(section, cursor.last(8)));
    if (!cursor.has(length)) {
      return fail(Diagnostic(InstrReason::BinaryIdOverrun)
                      .at(section, cursor.last(8))
                      .beyond(length, cursor.remaining()));
    }
    ids.emplace_back(as_text(cursor.take(length)));
    if (is_padded) cursor.take(std::min(padding_to_8(length), cursor.remaining()));
  }
  if (is_padded && whole.length % 8 != 0) {
    return fail(
        Diagnostic(InstrReason::BinaryIdsUnaligned).at(section, whole).with("value", whole.length));
  }
  return {};
}

}  // namespace proflens
