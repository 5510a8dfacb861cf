#include "coverage/report/source_text.hpp"

#include <algorithm>
#include <utility>

#include "coverage/report/reasons.hpp"

namespace proflens::coverage::report {
namespace {

using Lines = std::span<const std::string_view>;

bool lies_in(Lines lines, Position place) {
  if (place.line == 0 || place.column == UINT32_MAX) return place.line <= lines.size() + 1;
  // The end of a file is the start of a line that it does not have.
  if (place.line > lines.size()) return place.line == lines.size() + 1 && place.column == 1;
  // An end is exclusive, rustc widens an empty region by one, and clang counts a byte order mark.
  const size_t slack = 2 + (place.line == 1 ? kByteOrderMark.size() : 0);
  return place.column <= lines[place.line - 1].size() + slack;
}

/// Code starts with a token. Columns are in doubt on the first line, and behind a character that
/// is not ASCII, which older releases of rustc count as one.
bool starts_within_word(Lines lines, Span region) {
  const auto [line, column] = region.start;
  if (line < 2 || line > lines.size() || column < 2 || column > lines[line - 1].size())
    return false;
  const std::string_view text = lines[line - 1];
  const bool may_be_widened = region.end.line == line && region.end.column <= column + 1;
  return is_word_character(text[column - 2]) && is_word_character(text[column - 1]) &&
         !may_be_widened &&
         std::ranges::none_of(text.substr(0, column), [](char c) { return (c & 0x80) != 0; });
}

std::optional<Diagnostic> misfit_at(Lines lines, Span code, bool is_body) {
  const bool fits_start = lies_in(lines, code.start);
  const bool fits_end = lies_in(lines, code.end);
  if (fits_start && fits_end && !(is_body && starts_within_word(lines, code))) return std::nullopt;
  const Position place = fits_start && !fits_end ? code.end : code.start;
  return (place.line > lines.size()
              ? Diagnostic(ReportReason::SourceTooShort).with("lines", uint64_t{lines.size()})
              : Diagnostic(ReportReason::SourceDiffers).with("column", uint64_t{place.column}))
      .with("mapped_line", uint64_t{place.line});
}

}  // namespace

std::vector<std::string_view> source_lines(std::string_view text, std::string_view path) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  std::vector<std::string_view> lines;
  size_t feed = text.find('\n');
  // To clang a carriage return alone ends a line too, but not to rustc.
  const std::string_view other_end = path.ends_with(".rs") ? "\r\n" : "\r";
  size_t carriage = text.find(other_end);
  for (size_t start = 0; start < text.size();) {
    if (feed < start) feed = text.find('\n', start);
    if (carriage < start) carriage = text.find(other_end, start);
    const size_t end = std::min({feed, carriage, text.size()});
    lines.push_back(text.substr(start, end - start));
    start = end + (end == carriage && end + 1 == feed ? 2 : 1);
  }
  return lines;
}

uint32_t lead_columns(std::string_view text, std::string_view path) {
  // clang counts a byte order mark among the columns, and rustc does not.
  const bool is_counted = text.starts_with(kByteOrderMark) && !path.ends_with(".rs");
  return is_counted ? static_cast<uint32_t>(kByteOrderMark.size()) : 0;
}

std::string quote_of(Lines lines, Position start, Position end) {
  constexpr size_t kLongestQuote = 100;
  if (start.line == 0 || start.line > lines.size()) return "";
  std::string_view text = lines[start.line - 1];
  if (end.line == start.line) text = text.substr(0, std::max(end.column, 1U) - 1);
  text.remove_prefix(std::min<size_t>(text.size(), std::max(start.column, 1U) - 1));
  size_t cut = std::min(text.size(), kLongestQuote);
  while (cut < text.size() && (text[cut] & 0xc0) == 0x80) ++cut;
  return std::string(text.substr(0, cut)) + (cut < text.size() || end.line > start.line ? "…" : "");
}

std::optional<Diagnostic> misfit_of(Lines lines, const Coverage& coverage, FileIndex file) {
  for (const uint32_t index : coverage.files[file].functions) {
    const Function& function = coverage.functions[index];
    bool has_met_body = false;
    for (const Region& region : function.regions) {
      const bool is_body =
          region.file_id == function.main_file_id && !std::exchange(has_met_body, true);
      // The others take their bounds from white space.
      const bool is_code = region.kind == RegionKind::Code || region.kind == RegionKind::Expansion;
      if (!is_code || function.files[region.file_id] != file) continue;
      if (auto misfit = misfit_at(lines, {region.start, region.end}, is_body)) return misfit;
    }
  }
  return std::nullopt;
}

std::optional<Diagnostic> misfit_of(Lines lines, const FileListing& listing) {
  for (const auto& [place, count] : listing.regions) {
    const bool is_body = std::ranges::binary_search(
        listing.functions, place.start, {},
        [](const ListedFunction& function) { return function.span.start; });
    if (auto misfit = misfit_at(lines, {place.start, place.end}, is_body && !place.is_in_macro()))
      return misfit;
  }
  // A file of macros has lines but no regions.
  const Position last{listing.lines.empty() ? 0 : listing.lines.back().range.last, 1};
  return misfit_at(lines, {last, last}, false);
}

}  // namespace proflens::coverage::report
