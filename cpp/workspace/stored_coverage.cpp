#include "workspace/stored_coverage.hpp"

#include <algorithm>
#include <utility>

#include "base/diagnostics/limits.hpp"
#include "base/json/list_reader.hpp"
#include "base/json/parser.hpp"
#include "coverage/report/changes.hpp"
#include "coverage/report/reasons.hpp"
#include "coverage/report/source_text.hpp"

namespace proflens {
namespace {

using namespace coverage::report;
using coverage::FileIndex;

constexpr std::string_view kWhiteSpace = " \t\r\n";

Diagnostic damaged(std::string_view what) {
  return Diagnostic(ReportReason::ReportDamaged).with("what", what);
}

template <typename Item, typename Convert>
auto list_of(const json::Stream<Item>& items, Convert convert) {
  std::vector<std::invoke_result_t<Convert, const Item&>> list;
  list.reserve(items.size);
  for (size_t index = 0; index < items.size; ++index) list.push_back(convert(items.item(index)));
  return list;
}

coverage::Side side_of(std::optional<Count> count) { return {count ? count->value : 0, !count}; }

Totals totals_of(const FileListing& listing) {
  Totals totals{.lines = figure_of(listing.lines)};
  for (const ListedFunction& function : listing.functions) totals.functions.add(function.count > 0);
  for (const ListedRegion& region : listing.regions) totals.regions.add(region.count > 0);
  for (const ListedBranch& branch : listing.branches) totals.branches += branch.figure();
  for (const ListedCondition& condition : listing.conditions)
    totals.conditions.add(condition.is_covered);
  return totals;
}

void attach_source(ReportedFile& file, const ReadSource& read, Findings& findings) {
  if (file.source.is_ambiguous) file.source_status = SourceStatus::Ambiguous;
  const auto text = file.source.location.empty() ? std::nullopt : read(file.source.location);
  if (!text) return;
  auto misfit = misfit_of(source_lines(*text, file.path), file.listing);
  file.source_status = misfit ? SourceStatus::Stale : SourceStatus::Used;
  if (misfit) findings.add(std::move(*misfit).with_private("source", excerpt(file.path)));
}

}  // namespace

bool is_stored_coverage(Bytes start) {
  std::string_view text = as_text(start);
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const size_t first = text.find_first_not_of(kWhiteSpace);
  if (first == std::string_view::npos || text[first] != '{') return false;
  std::string compact(text);
  std::erase_if(compact, [](char c) { return kWhiteSpace.contains(c); });
  return compact.contains(R"("document":"coverage")");
}

/// Checks all that the writers of a report rely on: that lines are in range, and lists in order.
class StoredCoverage::Reader {
 public:
  Result<StoredCoverage> read(std::string_view text) && {
    auto head = json::read_with_list(text, "files", [this](const nlohmann::json& given) {
      json::CoverageFile file;
      // The rest is read all the same, since a later schema is the better explanation.
      if (!fault_.empty()) return true;
      const auto parsed = json::parse<json::Spelling::Declared>(given, file, "a file");
      parsed ? add(file) : refuse(parsed.error().message);
      return true;
    });
    if (!head) {
      if (head.error().offset >= text.size()) return fail(damaged("is cut short"));
      const std::string_view before = text.substr(0, static_cast<size_t>(head.error().offset));
      return fail(damaged("is not JSON throughout").at_line(1 + std::ranges::count(before, '\n')));
    }
    stored_.head_ = std::make_shared<nlohmann::json>(*std::move(head));
    json::CoverageDocument document;
    const auto parsed = json::parse<json::Spelling::Declared>(*stored_.head_, document, "a report");
    if (document.schema > json::kSchemaVersion) {
      return fail(Diagnostic(ReportReason::ReportTooNew)
                      .with("schema", uint64_t{document.schema})
                      .with("limit", uint64_t{json::kSchemaVersion}));
    }
    if (!parsed) refuse(parsed.error().message);
    number_by_path();
    if (!fault_.empty()) return fail(damaged("is damaged").with_private("detail", fault_));
    keep(std::move(document));
    return std::move(stored_);
  }

 private:
  void refuse(std::string why) {
    if (fault_.empty()) fault_ = std::move(why);
  }

  /// In the order in which they are met, until all are known.
  FileIndex number_of(std::string_view path) {
    return numbers_.try_emplace(std::string(path), static_cast<FileIndex>(numbers_.size()))
        .first->second;
  }

  LineRange checked(LineRange range) {
    if (range.first > 0 && range.first <= range.last && range.last <= limits::kSourceLines)
      return range;
    refuse("a range of lines is empty, or goes beyond line " +
           std::to_string(limits::kSourceLines));
    return {1, 1};
  }

  LineSet set_of(LineSet ranges) {
    for (LineRange& range : ranges) range = checked(range);
    return united(std::move(ranges));
  }

  Place place_of(const json::SourcePlace& given) {
    checked({given.line, std::max(given.line, given.end_line)});
    Place place{{given.line, given.column}, {given.end_line, given.end_column}};
    if (const auto& macro = given.macro) {
      place.macro_file = number_of(macro->path);
      place.in_macro = {macro->line, macro->column};
    }
    return place;
  }

  Span span_of(const json::SourcePlace& given) {
    const Place place = place_of(given);
    return {place.start, place.end};
  }

  FileListing listing_of(const json::CoverageListing& lists) {
    FileListing listing{.excluded_lines = set_of(lists.excluded_lines)};
    listing.lines = list_of(lists.lines, [&](const json::CoveredLines& run) {
      return CountedLines{checked({run.first, run.last}), run.count.value};
    });
    listing.functions = list_of(lists.functions, [&](const json::CoveredFunction& function) {
      return ListedFunction{span_of(function.place.fields),
                            stored_.names_->emplace_back(function.name), function.count.value,
                            function.instantiations};
    });
    listing.branches = list_of(lists.branches, [&](const json::CoveredBranch& branch) {
      return ListedBranch{place_of(branch.place.fields), side_of(branch.true_),
                          side_of(branch.false_)};
    });
    listing.conditions = list_of(lists.conditions, [&](const json::CoveredCondition& condition) {
      return ListedCondition{place_of(condition.place.fields), condition.covered};
    });
    listing.missed_text =
        list_of(lists.missed_text, [&](const json::SourcePlace& place) { return span_of(place); });

    const auto overlap = [](const CountedLines& a, const CountedLines& b) {
      return a.range.last >= b.range.first;
    };
    if (std::ranges::adjacent_find(listing.lines, overlap) != listing.lines.end() ||
        !std::ranges::is_sorted(listing.functions, {},
                                [](const auto& one) { return one.span.start; }) ||
        !std::ranges::is_sorted(listing.branches, {},
                                [](const auto& one) { return one.place.start; }))
      refuse("the lists of a file are not in the order of its source");
    return listing;
  }

  void add(const json::CoverageFile& given) {
    const json::CoverageFileSummary& summary = given.summary.fields;
    ReportedFile file{.index = number_of(summary.path),
                      .listing = listing_of(given.listing.fields)};
    FileListing& listing = file.listing;
    listing.regions = list_of(given.regions, [&](const json::CoveredRegion& region) {
      return ListedRegion{place_of(region.place.fields), region.count.value};
    });
    if (!listing.lines.empty()) lines_ += listing.lines.back().range.last;
    if (lines_ > limits::kLinesInReport)
      refuse("its files have more than " + std::to_string(limits::kLinesInReport) + " lines");
    if (!fault_.empty()) return;
    listing.totals = totals_of(listing);
    if (summary.changed) file.changed = within(listing.lines, set_of(summary.changed->lines));
    file.baseline_lines = summary.baseline_lines.value_or(Figure());
    file.lost = set_of(summary.lost.value_or(LineSet()));
    file.gained = set_of(summary.gained.value_or(LineSet()));
    if (given.text) stored_.texts_.emplace(summary.path, *given.text);
    stored_.whole_.files.push_back(std::move(file));
  }

  void number_by_path() {
    std::vector<FileIndex> ranks(numbers_.size());
    for (const auto& [path, number] : numbers_) {
      ranks[number] = static_cast<FileIndex>(stored_.files_.size());
      stored_.files_.push_back({path});
    }
    Report& whole = stored_.whole_;
    for (const coverage::SourceFile& file : stored_.files_) whole.paths.emplace_back(file.path);
    const auto renumber = [&](auto& list) {
      for (auto& item : list) {
        if (item.place.is_in_macro()) item.place.macro_file = ranks[item.place.macro_file];
      }
    };
    for (ReportedFile& file : whole.files) {
      file.index = ranks[file.index];
      file.path = whole.paths[file.index];
      renumber(file.listing.regions);
      renumber(file.listing.branches);
      renumber(file.listing.conditions);
    }
    std::ranges::sort(whole.files, {}, &ReportedFile::index);
    if (std::ranges::adjacent_find(whole.files, {}, &ReportedFile::index) != whole.files.end())
      refuse("two files have one path");
  }

  void keep(json::CoverageDocument document) {
    json::CoverageSummary& summary = document.summary.fields;
    Report& whole = stored_.whole_;
    whole.ignored = std::move(summary.filtered.ignored_files);
    whole.excluded = summary.filtered.by_markers;
    if (summary.patch) whole.patch = PatchSummary{.other_files = summary.patch->other_files};
    if (summary.baseline) whole.baseline.emplace();
    stored_.provenance_ = {std::move(summary.diagnostics), std::move(document.programs),
                           std::move(document.set_aside)};
  }

  StoredCoverage stored_;
  std::map<std::string, FileIndex> numbers_;
  uint64_t lines_ = 0;
  std::string fault_;
};

Result<StoredCoverage> StoredCoverage::read(std::string_view text) { return Reader().read(text); }

const std::string* StoredCoverage::text_of(const std::string& path) const {
  const auto found = texts_.find(path);
  return found == texts_.end() ? nullptr : &found->second;
}

Report StoredCoverage::report(const Request& request) const {
  Report report{.paths = whole_.paths,
                .excluded = whole_.excluded,
                .ignored = whole_.ignored,
                .patch = whole_.patch};
  for (const ReportedFile& stored : whole_.files) {
    if (!std::ranges::binary_search(request.files, stored.index)) {
      report.ignored.push_back(stored.path);
      continue;
    }
    ReportedFile& file = report.files.emplace_back(stored);
    if (!request.sources.empty()) file.source = request.sources[file.index];
    attach_source(file, request.read, report.findings);
    report.totals += file.listing.totals;
    if (report.patch) report.patch->lines += figure_of(file.changed);
  }
  if (whole_.baseline) report.baseline = sum_up_baseline(report.files);
  return report;
}

}  // namespace proflens
