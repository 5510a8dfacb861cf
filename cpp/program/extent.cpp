#include "program/extent.hpp"

#include "base/diagnostics/limits.hpp"
#include "program/reasons.hpp"

namespace proflens::program {
namespace {

Failure too_large(std::string_view what, uint64_t value, uint64_t limit) {
  return fail(Diagnostic(ProgramReason::TableTooLarge).with("what", what).beyond(value, limit));
}

}  // namespace

Result<ByteRange> Extent::in_file(ByteRange range, std::string_view what) const {
  if (clipped(range, size()) == range) return ByteRange{range_.offset + range.offset, range.length};
  return fail(Diagnostic(ProgramReason::CutShort)
                  .with("what", what)
                  .beyond(saturating_add(range.offset, range.length), size()));
}

Result<Extent> Extent::part(ByteRange range, std::string_view what) const {
  Extent inner = *this;
  inner.range_ = TRY(in_file(range, what));
  return inner;
}

Result<Bytes> Extent::bytes(ByteRange range, std::string_view what) const {
  const ByteRange place = TRY(in_file(range, what));
  if (place.length > limits::kProgramTableBytes)
    return too_large("bytes in one table", place.length, limits::kProgramTableBytes);
  return file_->read(place);
}

Result<Cursor> Extent::cursor(ByteRange range, std::string_view what, ByteOrder order) const {
  const Bytes content = TRY(bytes(range, what));
  return Cursor(content, {0, content.size()}, order);
}

Failure malformed(std::string_view detail) {
  return fail(Diagnostic(ProgramReason::Malformed).with("detail", detail));
}

Result<> check_section_count(uint64_t sections) {
  if (sections <= limits::kProgramSections) return {};
  return too_large("sections", sections, limits::kProgramSections);
}

Result<> check_member_count(uint64_t members) {
  if (members <= limits::kProgramSections) return {};
  return too_large("members", members, limits::kProgramSections);
}

std::string name_at(Bytes table, uint64_t offset) {
  // Every section could point at one endless name.
  constexpr uint64_t kLongestName = 256;
  const std::string_view text =
      as_text(slice(table, clipped({offset, kLongestName}, table.size())));
  return std::string(text.substr(0, text.find('\0')));
}

}  // namespace proflens::program
