// genhtml 2 refuses a file whose functions, lines and branches seem to contradict each other. True
// counts can, since regions are finer than lines: this writer places them where they do not.
#include <ankerl/unordered_dense.h>

#include <algorithm>

#include "coverage/report/formats.hpp"
#include "coverage/report/layout.hpp"

namespace proflens::coverage::report {
namespace {

/// A record ends with its line.
void write_field(std::string_view text, Sink& out) {
  for (size_t at = 0; (at = text.find_first_of("\r\n")) != text.npos; text.remove_prefix(at + 1))
    out << text.substr(0, at) << "?";
  out << text;
}

/// The first line of the set from this one on.
std::optional<uint32_t> next_in(const LineSet& set, uint32_t line) {
  const auto found = std::ranges::lower_bound(set, line, {}, &LineRange::last);
  return found == set.end() ? std::nullopt : std::optional(std::max(found->first, line));
}

/// The line itself if the set is empty.
uint32_t nearest_in(const LineSet& set, uint32_t line) {
  const auto after = std::ranges::lower_bound(set, line, {}, &LineRange::last);
  if (after == set.end()) return set.empty() ? line : set.back().last;
  if (after->first <= line) return line;
  const bool is_before = after != set.begin() && line - after[-1].last < after->first - line;
  return is_before ? after[-1].last : after->first;
}

/// genhtml takes the functions that start on one line for one. If that never ran, it must hold no
/// line that did. So it ends with the last line that is its own, above its start if it has none.
uint32_t last_line_of(std::span<const ListedFunction> on_line, const LineSet& covered) {
  uint32_t last = 0;
  bool ran = false;
  for (const ListedFunction& function : on_line) {
    last = std::max(last, function.span.end.line);
    ran = ran || function.count > 0;
  }
  const auto next_covered = next_in(covered, on_line.front().span.start.line);
  return ran || !next_covered ? last : std::min(last, std::max(*next_covered, 2U) - 1);
}

void write_functions(const FileListing& listing, const LineSet& covered, LcovVersion version,
                     Sink& out) {
  // Two programs can each have their own `main` in one file, but a name must be unique.
  ankerl::unordered_dense::map<std::string_view, uint32_t> uses;
  uses.reserve(listing.functions.size());
  std::vector<uint32_t> namesakes;
  const auto write_name = [&](size_t index) {
    write_field(listing.functions[index].name, out);
    if (namesakes[index] > 0) out << "." << namesakes[index];
    out << "\n";
  };
  for (std::span<const ListedFunction> rest = listing.functions; !rest.empty();) {
    const uint32_t line = rest.front().span.start.line;
    size_t count = 1;
    while (count < rest.size() && rest[count].span.start.line == line) ++count;
    const uint32_t last = last_line_of(rest.first(count), covered);
    for (const ListedFunction& function : rest.first(count)) {
      namesakes.push_back(uses[function.name]++);
      out << "FN:" << line << ",";
      if (version == LcovVersion::Two) out << last << ",";
      write_name(namesakes.size() - 1);
    }
    rest = rest.subspan(count);
  }
  for (size_t index = 0; index < listing.functions.size(); ++index) {
    out << "FNDA:" << listing.functions[index].count << ",";
    write_name(index);
  }
  const Figure functions = listing.totals.functions;
  out << "FNF:" << functions.count << "\nFNH:" << functions.covered << "\n";
}

using PlacedBranch = std::pair<uint32_t, const ListedBranch*>;

/// A branch that was evaluated must be on a line that ran. One that was not must be on a line that
/// did not, or beside one that was. Each goes to the nearest such line, which is mostly its own.
std::vector<PlacedBranch> placed_branches(const FileListing& listing, const LineSet& covered) {
  std::vector<PlacedBranch> placed;
  LineSet hosts = missed_of(listing.lines);
  for (const ListedBranch& branch : listing.branches) {
    uint32_t& line = placed.emplace_back(branch.place.start.line, &branch).first;
    if (branch.figure().covered == 0) continue;
    line = nearest_in(covered, line);
    hosts.push_back({line, line});
  }
  hosts = united(std::move(hosts));
  for (auto& [line, branch] : placed) {
    if (branch->figure().covered == 0) line = nearest_in(hosts, line);
  }
  if (!std::ranges::is_sorted(placed)) std::ranges::sort(placed);
  return placed;
}

void write_branches(const FileListing& listing, const LineSet& covered, Sink& out) {
  if (listing.branches.empty()) return;
  uint32_t last_line = 0;
  uint64_t block = 0;
  for (const auto& [line, branch] : placed_branches(listing, covered)) {
    block = std::exchange(last_line, line) == line ? block + 1 : 0;
    const bool was_evaluated = branch->figure().covered > 0;
    for (const auto& [number, side] :
         {std::pair(",0,", branch->if_true), std::pair(",1,", branch->if_false)}) {
      if (side.is_folded) continue;
      out << "BRDA:" << line << "," << block << std::string_view(number, 3);
      (was_evaluated ? out << side.count : out << "-") << "\n";
    }
  }
  const Figure branches = listing.totals.branches;
  out << "BRF:" << branches.count << "\nBRH:" << branches.covered << "\n";
}

void write_file(const ReportedFile& file, LcovVersion version, Sink& out) {
  const FileListing& listing = file.listing;
  if (listing.lines.empty()) return;
  const LineSet covered = covered_of(listing.lines);
  write_field(file.best_path(), out << "SF:");
  write_functions(listing, covered, version, out << "\n");
  write_branches(listing, covered, out);
  for (const auto& [range, count] : listing.lines) {
    for (uint64_t line = range.first; line <= range.last; ++line)
      out << "DA:" << line << "," << count << "\n";
  }
  const Figure lines = listing.totals.lines;
  out << "LF:" << lines.count << "\nLH:" << lines.covered << "\nend_of_record\n";
}

}  // namespace

void write_lcov(const Report& report, LcovVersion version, const Threads& threads, Sink& out) {
  const auto write = [&](size_t item, Sink& text) {
    write_file(report.files[item], version, text);
  };
  write_each(report.files.size(), write, threads, out);
}

}  // namespace proflens::coverage::report
