#include "workspace/diff_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/diagnostics/printer.hpp"
#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "base/json/writer.hpp"
#include "instr/compare/renames.hpp"
#include "instr/report/labels.hpp"

namespace proflens {
namespace {

constexpr ChangeKind kListedKinds[] = {ChangeKind::Stale, ChangeKind::Renamed, ChangeKind::Removed,
                                       ChangeKind::Added};

using json::id_of;

std::string total_text(const SummedRecord* record) {
  return record != nullptr ? std::to_string(record->total) : "-";
}

/// A name of megabytes would bury the report. The JSON has it whole.
std::string shortened(std::string_view name) {
  const std::string start = excerpt(name);
  return start.size() < name.size() ? start + "..." : start;
}

std::vector<uint32_t> losers_of(const Diff& diff) {
  std::vector<uint32_t> losers = select_changes(diff, {.by_loss = true});
  std::erase_if(losers, [&](uint32_t index) { return diff.changes()[index].lost == 0; });
  return losers;
}

/// By the counts that they had.
std::vector<uint32_t> no_longer_run(const Diff& diff) {
  std::vector<uint32_t> idle = losers_of(diff);
  std::erase_if(idle, [&](uint32_t index) {
    const Change& change = diff.changes()[index];
    return change.after == nullptr || change.after->total > 0;
  });
  return idle;
}

/// The end of the name itself tells functions apart, so the parameters go first, and then the
/// start.
std::string fitted(std::string text, size_t width) {
  constexpr size_t kLeastWidth = 20;
  width = std::max(width, kLeastWidth);
  if (text.size() <= width) return text;
  const auto is_inside_character = [&](size_t at) { return (text[at] & 0xc0) == 0x80; };
  const size_t scope = text.rfind("::", text.find('(', text.starts_with('(') ? 1 : 0));
  const size_t name = scope == text.npos ? 0 : scope + 2;
  const size_t name_end = std::min(text.find('(', name), text.size());
  if (name > 3 && name_end + 3 > width) {
    size_t start = std::min(name, name_end + 6 - width);
    while (is_inside_character(start)) ++start;
    text.replace(0, start, "...");
    if (text.size() <= width) return text;
  }
  for (width -= 3; is_inside_character(width);) --width;
  return text.erase(width) + "...";
}

/// Writes lists of functions, and leaves out of each those that an earlier one has shown.
class ChangeLists {
 public:
  ChangeLists(const DiffReport& report, Sink& out)
      : diff_(*report.comparison.diff()), report_(report), out_(out) {}

  void write(std::string_view title, std::vector<uint32_t> changes) {
    const bool has_shown =
        std::erase_if(changes, [&](uint32_t one) { return shown_.contains(one); }) > 0;
    const uint64_t top = report_.top;
    if (changes.empty() || top == 0) return;
    out_ << "\n" << title << (has_shown ? ", beside those above:\n" : ":\n");
    write_row({"difference", "base", "new", "status"}, "function");
    for (const uint32_t index :
         std::span(changes).first(static_cast<size_t>(std::min<uint64_t>(top, changes.size())))) {
      const Change& change = diff_.changes()[index];
      shown_.insert(index);
      write_row(
          {fmt::format("{:.1f}%", 100 * diff_.share_of_difference(change)),
           total_text(change.before), total_text(change.after), std::string(id_of(change.kind))},
          label_of(change));
    }
    if (changes.size() > top) out_ << "  and " << changes.size() - top << " more\n";
  }

 private:
  std::string label_of(const Change& change) const {
    std::string label = shortened(function_label(diff_.name_of(change)));
    if (!change.has_new_name()) return label;
    const std::string_view old_name = diff_.before().name_of(*change.before);
    return label + fmt::format(" ({}by its {}: was {})",
                               change.kind == ChangeKind::Stale ? "renamed too, " : "",
                               difference_between(old_name, diff_.name_of(change)),
                               shortened(old_name));
  }

  void write_row(const std::array<std::string, 4>& cells, std::string_view label) {
    const std::string start =
        fmt::format("  {:>10}  {:>14}  {:>14}  {:8} ", cells[0], cells[1], cells[2], cells[3]);
    const size_t columns = report_.columns.value_or(SIZE_MAX);
    out_ << start << fitted(escaped(label), columns - std::min(columns, start.size())) << "\n";
  }

  const Diff& diff_;
  const DiffReport& report_;
  Sink& out_;
  std::set<uint32_t> shown_;
};

void write_counters(const Comparison& comparison, const Change& change, Sink& out) {
  const auto counters = comparison.counters_of(change);
  const auto write_row = [&](const std::string& counter, const std::string& place,
                             const std::string& base, const std::string& next) {
    // A place can be as long as a name, so it comes last.
    out << (comparison.base().samples
                ? fmt::format("  {:>14}  {:>14}  {}\n", base, next, escaped(place))
                : fmt::format("  {:>10}  {:>14}  {:>14}\n", counter, base, next));
  };
  out << "\n"
      << escaped(shortened(function_label(comparison.diff()->name_of(change)))) << " ("
      << id_of(change.kind) << "):\n";
  write_row("counter", "line", "base", "new");
  const auto text = [](std::optional<Count> count) {
    return count ? std::to_string(count->value) : "-";
  };
  for (size_t index = 0; index < counters.size; ++index) {
    const json::CounterRow row = counters.row(index);
    write_row(std::to_string(index), row.place.value_or(""), text(row.base), text(row.new_));
  }
}

void write_figures(const Diff& diff, Sink& out) {
  const uint64_t before = diff.before().total();
  if (diff.layer() != Layer::Plain) out << "records:      context-sensitive\n";
  out << "overlap:      " << percent_text(100 * diff.overlap()) << "\n"
      << "total count:  " << before << " -> " << diff.after().total();
  if (before > 0)
    out << ", " << percent_text(100 * fraction(diff.after().total(), before)) << " of the base's";
  std::string_view separator = "\nfunctions:    ";
  for (size_t kind = 0; kind < kChangeKindIds.size(); ++kind) {
    out << std::exchange(separator, ", ") << diff.tally(static_cast<ChangeKind>(kind)).functions
        << " " << kChangeKindIds[kind];
  }
  out << "\n";
  const auto write_loss = [&](ChangeKind kind, std::string_view heading, std::string_view outcome) {
    const ChangeTally& tally = diff.tally(kind);
    if (tally.functions == 0) return;
    out << heading << counted(tally.functions, "function") << " with "
        << percent_text(100 * fraction(tally.total_before, before))
        << " of the base's counts, which " << outcome << "\n";
  };
  write_loss(ChangeKind::Stale, "stale:        ", "a compiler would now discard");
  write_loss(ChangeKind::Renamed, "renamed:      ", "a compiler would no longer find");
}

json::Changes changes_json(const Comparison& comparison, uint64_t top,
                           const std::string& function) {
  const Diff& diff = *comparison.diff();
  const auto top_of = [&](const std::vector<uint32_t>& changes) {
    return change_listing(diff, changes).rows({0, top});
  };
  const auto top_of_kind = [&](ChangeKind kind) {
    return top_of(select_changes(diff, {.kind = kind}));
  };
  json::Changes changes{.figures = {diff_json(diff)},
                        .by_difference = top_of(select_changes(diff, {})),
                        .by_loss = top_of(losers_of(diff)),
                        .no_longer_run = top_of(no_longer_run(diff)),
                        .stale = top_of_kind(ChangeKind::Stale),
                        .renamed = top_of_kind(ChangeKind::Renamed),
                        .removed = top_of_kind(ChangeKind::Removed),
                        .added = top_of_kind(ChangeKind::Added)};
  if (function.empty()) return changes;
  changes.functions.emplace();
  const auto found = change_listing(diff, select_changes(diff, {.search = function})).rows();
  for (const json::ChangeRow& row : found.rows)
    changes.functions->push_back(
        {{row}, comparison.counters_of(diff.changes()[row.id]).rows().rows});
  return changes;
}

}  // namespace

void DiffReport::write_text(bool colour, Sink& out) const {
  const Inspection& before = comparison.base();
  const Inspection& after = comparison.next();
  const Findings& verdict = comparison.findings();
  if (!comparison.diff()) return DiagnosticPrinter(out, colour).write_findings(verdict, "");
  const Diff& diff = *comparison.diff();
  for (const Inspection* const file : {&before, &after}) {
    out << (file == &before ? "base:         " : "new:          ") << escaped(file->name) << " ("
        << format_label(file->info, file->findings)
        << (file->profile ? ", " + kind_label(file->profile->flags) : "") << ")\n";
  }
  write_figures(diff, out);
  if (!function.empty()) {
    const std::vector<uint32_t> found = select_changes(diff, {.search = function});
    if (found.empty()) out << "\nno function's name contains \"" << escaped(function) << "\"\n";
    for (const uint32_t index : found) write_counters(comparison, diff.changes()[index], out);
  }
  if (function.empty() || verdict.reaches(Severity::Error)) {
    std::vector<uint32_t> differing = select_changes(diff, {});
    std::erase_if(differing, [&](uint32_t index) { return diff.changes()[index].distance == 0; });
    ChangeLists lists(*this, out);
    lists.write("Functions that ran before and no longer do", no_longer_run(diff));
    lists.write("Functions that explain the most of the difference", differing);
    if (diff.after().total() < diff.before().total())
      lists.write("Functions that lost the most counts", losers_of(diff));
    for (const ChangeKind kind : kListedKinds) {
      std::string title(id_of(kind));
      title[0] = static_cast<char>(title[0] - 'a' + 'A');
      lists.write(title, select_changes(diff, {.kind = kind}));
    }
  }
  if (!verdict.kept().empty()) DiagnosticPrinter(out << "\n", colour).write_findings(verdict, "");
}

void DiffReport::write_json(Sink& out) const {
  json::DiffDocument document{.judgement = {comparison.judgement()}};
  if (comparison.diff()) document.changes.fields = changes_json(comparison, top, function);
  json::write_document(document, out);
}

}  // namespace proflens
