#include "instr/report/diff_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "instr/compare/gate.hpp"
#include "instr/compare/renames.hpp"
#include "instr/report/diff.hpp"
#include "instr/report/labels.hpp"
#include "instr/report/terminal.hpp"

namespace proflens {
namespace {

constexpr ChangeKind kListedKinds[] = {ChangeKind::Stale, ChangeKind::Renamed, ChangeKind::Removed,
                                       ChangeKind::Added};

std::string_view id_of(ChangeKind kind) { return kChangeKindIds[std::to_underlying(kind)]; }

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

void write_changes(const Diff& diff, std::string_view title, std::span<const uint32_t> changes,
                   uint64_t top, Sink& out) {
  if (changes.empty() || top == 0) return;
  constexpr std::string_view kRow = "  {:>10}  {:>14}  {:>14}  {:8} {}\n";
  out << "\n"
      << title << ":\n"
      << fmt::format(kRow, "difference", "base", "new", "status", "function");
  for (const uint32_t index :
       changes.first(static_cast<size_t>(std::min<uint64_t>(top, changes.size())))) {
    const Change& change = diff.changes()[index];
    std::string label = shortened(function_label(diff.name_of(change)));
    if (change.has_new_name()) {
      const std::string_view old_name = diff.before().name_of(*change.before);
      label += fmt::format(" ({}by its {}: was {})",
                           change.kind == ChangeKind::Stale ? "renamed too, " : "",
                           difference_between(old_name, diff.name_of(change)), shortened(old_name));
    }
    out << fmt::format(kRow, fmt::format("{:.1f}%", 100 * diff.share_of_difference(change)),
                       total_text(change.before), total_text(change.after), id_of(change.kind),
                       escaped(label));
  }
  if (changes.size() > top) out << "  and " << changes.size() - top << " more\n";
}

void write_counters(const Diff& diff, const Change& change, Sink& out) {
  constexpr std::string_view kRow = "  {:>10}  {:>14}  {:>14}\n";
  out << "\n"
      << escaped(shortened(function_label(diff.name_of(change)))) << " (" << id_of(change.kind)
      << "):\n"
      << fmt::format(kRow, "counter", "base", "new");
  const Listing counters = counter_listing(diff, change);
  for (size_t index = 0; index < counters.size; ++index) {
    Json row = counters.row(index);
    const auto text = [&](const char* side) {
      return row[side].is_null() ? "-" : row[side].get<std::string>();
    };
    out << fmt::format(kRow, index, text("base"), text("new"));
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
  const auto write_loss = [&](ChangeKind kind, std::string_view heading, std::string_view fate) {
    const ChangeTally& tally = diff.tally(kind);
    if (tally.functions == 0) return;
    out << heading << counted(tally.functions, "function") << " with "
        << percent_text(100 * fraction(tally.total_before, before))
        << " of the base's counts, which " << fate << "\n";
  };
  write_loss(ChangeKind::Stale, "stale:        ", "a compiler would now discard");
  write_loss(ChangeKind::Renamed, "renamed:      ", "a compiler would no longer find");
}

}  // namespace

void DiffReport::write_text(bool colour, Sink& out) const {
  for (const Examination* const file : {&before, &after}) {
    out << (file == &before ? "base:         " : "new:          ") << escaped(file->name) << " ("
        << format_label(file->info, file->findings) << ", " << kind_label(file->profile->flags)
        << ")\n";
  }
  write_figures(diff, out);
  if (!function.empty()) {
    const std::vector<uint32_t> found = select_changes(diff, {.search = function});
    if (found.empty()) out << "\nno function's name contains \"" << escaped(function) << "\"\n";
    for (const uint32_t index : found) write_counters(diff, diff.changes()[index], out);
  }
  if (function.empty() || verdict.reaches(Severity::Error)) {
    std::vector<uint32_t> differing = select_changes(diff, {});
    std::erase_if(differing, [&](uint32_t index) { return diff.changes()[index].distance == 0; });
    write_changes(diff, "Functions that explain the most of the difference", differing, top, out);
    if (diff.after().total() < diff.before().total()) {
      write_changes(diff, "Functions that lost the most counts", losers_of(diff), top, out);
    }
    for (const ChangeKind kind : kListedKinds) {
      std::string title(id_of(kind));
      title[0] = static_cast<char>(title[0] - 'a' + 'A');
      write_changes(diff, title, select_changes(diff, {.kind = kind}), top, out);
    }
  }
  if (!verdict.kept().empty()) TerminalReport(out << "\n", colour).write_findings(verdict, "");
}

void DiffReport::write_json(Sink& out) const {
  Json json = verdict_json(before, after, verdict);
  json.update(diff_json(diff));
  const auto rows = static_cast<size_t>(std::min<uint64_t>(top, SIZE_MAX));
  json["by_difference"] = head_json(change_listing(diff, select_changes(diff, {})), rows);
  json["by_loss"] = head_json(change_listing(diff, losers_of(diff)), rows);
  for (const ChangeKind kind : kListedKinds) {
    json[id_of(kind)] = head_json(change_listing(diff, select_changes(diff, {.kind = kind})), rows);
  }
  if (!function.empty()) {
    json["functions"] =
        page_json(change_listing(diff, select_changes(diff, {.search = function})), {})["rows"];
    for (Json& row : json["functions"]) {
      row["counters"] =
          page_json(counter_listing(diff, diff.changes()[row["id"].get<size_t>()]), {})["rows"];
    }
  }
  out << to_text(json) << "\n";
}

}  // namespace proflens
