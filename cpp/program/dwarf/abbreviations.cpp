#include "program/dwarf/abbreviations.hpp"

#include "program/dwarf/forms.hpp"
#include "program/dwarf/reasons.hpp"

namespace proflens::program::dwarf {
namespace {

constexpr std::string_view kSection = ".debug_abbrev";
/// An attribute can take no bytes of an entry, so without this one byte could cost any time.
constexpr size_t kMostAttributes = 256;
/// Tables lie side by side, unless a tool has let some share their ends.
constexpr uint64_t kMostPasses = 4;

Result<Abbreviation> read_abbreviation(Cursor& cursor) {
  const uint64_t start = cursor.offset();
  const auto cut = [&] { return damaged(kSection, start, "an abbreviation has no end"); };
  const auto tag = cursor.read_uleb128();
  if (!tag || cursor.at_end()) return cut();
  Abbreviation abbreviation{*tag, cursor.read<uint8_t>() != 0};
  while (abbreviation.attributes.size() <= kMostAttributes) {
    const auto name = cursor.read_uleb128();
    const auto form = cursor.read_uleb128();
    const auto value = form == kImplicitConstant ? read_sleb128(cursor) : 0;
    if (!name || !form || !value) return cut();
    if (*name == 0 && *form == 0) return abbreviation;
    if (!is_known_form(*form)) return unsupported("values of form " + std::to_string(*form));
    abbreviation.attributes.push_back({*name, *form, *value});
  }
  return cut();
}

}  // namespace

Result<const AbbreviationTable*> Abbreviations::table_at(uint64_t offset) {
  if (const auto known = tables_.find(offset); known != tables_.end()) return &known->second;
  if (offset >= section_.size())
    return damaged(kSection, offset, "the section ends before a unit's table");
  Cursor cursor(section_, {offset, section_.size() - offset});
  AbbreviationTable table;
  while (const uint64_t code = cursor.read_uleb128().value_or(0))
    table.emplace(code, TRY(read_abbreviation(cursor)));
  bytes_read_ += cursor.offset() - offset;
  if (bytes_read_ > kMostPasses * section_.size())
    return damaged(kSection, offset, "its tables overlap");
  return &tables_.emplace(offset, std::move(table)).first->second;
}

}  // namespace proflens::program::dwarf
