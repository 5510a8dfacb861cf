#include "coverage/report/html_lines.hpp"

#include <algorithm>
#include <map>

#include "coverage/report/html_parts.hpp"
#include "coverage/report/partial_lines.hpp"
#include "coverage/report/source_text.hpp"

namespace proflens::coverage::report::html {
namespace {

/// What a line holds beside its count.
struct Details {
  Figure sides;
  /// What it lacks, though it ran.
  std::vector<std::pair<Place, std::string_view>> lacks;
};

std::string_view lack_of(const ListedBranch& branch) {
  const bool lacks_true = !branch.if_true.is_folded && branch.if_true.count == 0;
  const bool lacks_false = !branch.if_false.is_folded && branch.if_false.count == 0;
  return lacks_true && lacks_false ? "Branch never evaluated"
         : lacks_true              ? "Branch never true"
                                   : "Branch never false";
}

std::map<uint32_t, Details> details_of(const FileListing& listing, bool has_source) {
  std::map<uint32_t, Details> details;
  for (const ListedBranch& branch : listing.branches) {
    Details& line = details[branch.place.start.line];
    line.sides += branch.figure();
    if (branch.figure().missed() > 0) line.lacks.emplace_back(branch.place, lack_of(branch));
  }
  for (const auto& [place, is_covered] : listing.conditions) {
    if (!is_covered)
      details[place.start.line].lacks.emplace_back(place, "MC/DC: never shown to decide alone");
  }
  for (const auto& [place, count] : listing.regions) {
    // The others are marked in the text.
    if (count == 0 && (place.is_in_macro() || !has_source))
      details[place.start.line].lacks.emplace_back(place, "Region never ran");
  }
  return details;
}

class LineWriter {
 public:
  LineWriter(const Report& report, const Layout& layout, const ReportedFile& file,
             std::optional<std::string_view> source, Sink& out)
      : report_(report),
        layout_(layout),
        listing_(file.listing),
        lines_(source_lines(source.value_or(""), file.path)),
        mark_columns_(lead_columns(source.value_or(""), file.path)),
        partial_(partial_lines_of(listing_)),
        details_(details_of(listing_, source.has_value())),
        missed_text_(listing_.missed_text),
        out_(out) {}

  void write_source() {
    for (uint32_t line = 1; line <= lines_.size(); ++line) write_row({line, line});
  }

  void write_shortfalls() {
    LineSet rows = bridged(missed_of(listing_.lines), listing_.lines);
    for (const auto [first, last] : partial_) {
      for (uint32_t line = first; line <= last; ++line) rows.push_back({line, line});
    }
    std::ranges::sort(rows, {}, &LineRange::first);
    for (const LineRange range : rows) write_row(range);
  }

 private:
  void write_row(LineRange range) {
    const uint32_t line = range.first;
    const CountedLines* const run = find_line(listing_.lines, line);
    const auto found = range.size() == 1 ? details_.find(line) : details_.end();
    const Details* const details = found == details_.end() ? nullptr : &found->second;
    const bool is_missed = run != nullptr && run->count == 0;
    const auto [state, sign] = is_missed                  ? std::pair("missed", "✗")
                               : contains(partial_, line) ? std::pair("partial", "◐")
                               : run != nullptr           ? std::pair("covered", "✓")
                               : contains(listing_.excluded_lines, line)
                                   ? std::pair("excluded", "–")
                                   : std::pair("", "");
    out_ << "<tr id=\"L" << line << "\" class=\"" << state << "\"><th><a href=\"#L" << line << "\">"
         << text_of(range) << "</a><td>";
    if (run != nullptr) out_ << run->count;
    out_ << "<td>";
    if (details != nullptr && details->sides.count > 0)
      out_ << details->sides.covered << "/" << details->sides.count;
    out_ << "<td title=\"" << state << "\">" << sign << "<td>";
    if (line <= lines_.size()) write_text(line, run != nullptr && !is_missed);
    if (details != nullptr && !is_missed) {
      for (const auto& [place, lack] : details->lacks) write_lack(place, lack);
    }
    out_ << "\n";
  }

  /// Where a place falls in the text of a line: between characters, and at an end if it is outside.
  size_t offset_in(uint32_t line, Position place) const {
    const std::string_view text = lines_[line - 1];
    if (place.line != line) return place.line < line ? 0 : text.size();
    const size_t lead = 1 + (line == 1 ? mark_columns_ : 0);
    size_t offset = std::min(std::max<size_t>(place.column, lead) - lead, text.size());
    while (offset < text.size() && (text[offset] & 0xc0) == 0x80) ++offset;
    return offset;
  }

  void write_text(uint32_t line, bool has_marks) {
    const std::string_view text = lines_[line - 1];
    while (!missed_text_.empty() && missed_text_.front().end.line < line)
      missed_text_ = missed_text_.subspan(1);
    size_t written = 0;
    out_ << "<code>";
    for (const Span& missed : has_marks ? missed_text_ : std::span<const Span>()) {
      if (missed.start.line > line) break;
      const size_t end = offset_in(line, missed.end);
      const size_t start =
          text.find_first_not_of(" \t", std::max(written, offset_in(line, missed.start)));
      if (start >= end) continue;
      out_ << Text{text.substr(written, start - written)} << "<mark>"
           << Text{text.substr(start, end - start)} << "</mark>";
      written = end;
    }
    out_ << Text{text.substr(written)} << "</code>";
  }

  void write_lack(const Place& place, std::string_view lack) {
    constexpr size_t kLongestQuote = 60;
    out_ << "<p>" << lack << ", column " << place.start.column;
    if (const uint32_t line = place.start.line; line >= 1 && line <= lines_.size()) {
      const size_t start = offset_in(line, place.start);
      const size_t end = std::max(start, offset_in(line, place.end));
      const auto most = static_cast<uint32_t>(place.start.column + kLongestQuote);
      const size_t cut = std::clamp(offset_in(line, {line, most}), start, end);
      out_ << ": <code>" << Text{lines_[line - 1].substr(start, cut - start)}
           << (cut < end || place.end.line > line ? "…" : "") << "</code>";
    }
    if (place.is_in_macro()) {
      out_ << " <small>from " << Text{layout_.shortened(report_.paths[place.macro_file])} << ":"
           << place.in_macro.line << ":" << place.in_macro.column << "</small>";
    }
    out_ << "</p>";
  }

  const Report& report_;
  const Layout& layout_;
  const FileListing& listing_;
  std::vector<std::string_view> lines_;
  size_t mark_columns_;
  LineSet partial_;
  std::map<uint32_t, Details> details_;
  /// Those that the lines so far have not passed.
  std::span<const Span> missed_text_;
  Sink& out_;
};

}  // namespace

void write_lines(const Report& report, const Layout& layout, const ReportedFile& file,
                 std::optional<std::string_view> source, Sink& out) {
  out << "<p class=\"legend\"><span class=\"covered\">✓ covered</span> "
         "<span class=\"partial\">◐ partly covered</span> <span class=\"missed\">✗ missed</span> "
      << (file.listing.excluded_lines.empty() ? "" : "<span class=\"excluded\">– excluded</span> ")
      << (source ? "<mark>never ran</mark>" : "")
      << "</p>\n<div class=\"panel\"><table class=\"source\">\n<thead><tr><th>Line<th>Count"
         "<th>Sides<th colspan=\"2\">"
      << (source ? "Source" : "What is missing") << "</thead>\n<tbody>\n";
  LineWriter writer(report, layout, file, source, out);
  source ? writer.write_source() : writer.write_shortfalls();
  out << "</tbody></table></div>\n";
}

}  // namespace proflens::coverage::report::html
