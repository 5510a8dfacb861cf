#include "coverage/report/layout.hpp"

#include <algorithm>
#include <map>

#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "coverage/report/path_ends.hpp"

namespace proflens::coverage::report {
namespace {

bool has_figures(const ReportedFile& file) { return file.listing.totals != Totals(); }

/// Of the files in the top folder that has most, such as /home, since a few often lie elsewhere.
std::string_view root_of(const Report& report) {
  struct Group {
    std::string_view root;
    size_t files = 0;
  };
  std::map<std::string_view, Group> groups;
  for (const ReportedFile& file : report.files) {
    if (!has_figures(file) || is_system_path(file.path)) continue;
    const size_t top = file.path.starts_with('/') ? file.path.find('/', 1) : 0;
    Group& group = groups.try_emplace(file.path.substr(0, top), Group{file.path}).first->second;
    group = {common_folder(group.root, file.path), group.files + 1};
  }
  Group largest;
  for (const auto& [top, group] : groups) {
    if (group.files > largest.files) largest = group;
  }
  // Without its first slash, a path would look relative.
  return largest.root.size() > 1 ? largest.root : "";
}

}  // namespace

Layout layout_of(const Report& report) {
  Layout layout{root_of(report)};
  // Those outside the root come last.
  std::map<std::pair<bool, std::string_view>, Folder> folders;
  for (const ReportedFile& file : report.files) {
    if (!has_figures(file)) continue;
    Folder& folder = folders[{!file.path.starts_with(layout.root), folder_of(file.path)}];
    folder.name = folder_of(layout.shortened(file.path));
    folder.files.push_back(&file);
    folder.totals += file.listing.totals;
  }
  for (auto& [order, folder] : folders) layout.folders.push_back(std::move(folder));
  return layout;
}

std::vector<std::string> remarks_on(const Report& report) {
  std::vector<std::string> remarks;
  if (report.functions_left_out > 0)
    remarks.push_back(
        "Left out as stale or damaged: " + counted(report.functions_left_out, "function") + ".");
  if (!report.ignored.empty())
    remarks.push_back("Ignored by their paths: " + counted(report.ignored.size(), "file") + ".");
  std::vector<std::string> excluded;
  for (const Metric& metric : kMetrics) {
    if (const uint64_t count = (report.excluded.*metric.figure).count; count > 0)
      excluded.push_back(counted(count, metric.noun));
  }
  if (!excluded.empty()) remarks.push_back("Excluded by markers: " + listed(excluded) + ".");
  const uint64_t used =
      std::ranges::count(report.files, SourceStatus::Used, &ReportedFile::source_status);
  if (used < report.files.size()) {
    remarks.push_back(
        "Without a source, and so without markers: " + std::to_string(report.files.size() - used) +
        " of " + counted(report.files.size(), "file") + ".");
  }
  return remarks;
}

void write_markup_text(std::string_view text, Sink& out) {
  // The last two are U+FFFE and U+FFFF, which XML forbids.
  constexpr std::pair<std::string_view, std::string_view> kSpecial[] = {
      {"<", "&lt;"}, {">", "&gt;"},         {"&", "&amp;"},       {"\"", "&quot;"},
      {"\t", "\t"},  {"\xef\xbf\xbe", "?"}, {"\xef\xbf\xbf", "?"}};
  size_t written = 0;
  for (size_t at = 0; (at = text.find_first_of("<>&\"\t\xef", at)) != text.npos; ++at) {
    for (const auto& [special, replacement] : kSpecial) {
      if (!text.substr(at).starts_with(special)) continue;
      out << escaped(text.substr(written, at - written)) << replacement;
      written = at + special.size();
    }
  }
  out << escaped(text.substr(written));
}

void write_each(size_t items, const std::function<void(size_t item, Sink&)>& write,
                const Threads& threads, Sink& out) {
  if (threads.count() == 1) {
    for (size_t item = 0; item < items; ++item) write(item, out);
    return;
  }
  std::vector<std::string> texts(threads.count());
  threads.share(
      items,
      [&](size_t item, size_t thread) {
        texts[thread] = collect([&](Sink& text) { write(item, text); });
      },
      [&](size_t, size_t thread) { out << texts[thread]; });
}

}  // namespace proflens::coverage::report
