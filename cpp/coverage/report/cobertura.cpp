#include <fmt/format.h>

#include <algorithm>

#include "base/demangle/demangle.hpp"
#include "coverage/report/formats.hpp"
#include "coverage/report/layout.hpp"
#include "coverage/report/path_ends.hpp"

namespace proflens::coverage::report {
namespace {

/// Rounded down. Cobertura takes nothing to be fully covered.
std::string rate_of(Figure figure) {
  if (figure.missed() == 0) return "1";
  return fmt::format("0.{:04}", figure.covered * 10000 / figure.count);
}

void write_rates(Figure lines, Figure branches, Sink& out) {
  out << " line-rate=\"" << rate_of(lines) << "\" branch-rate=\"" << rate_of(branches)
      << R"(" complexity="0")";
}

void write_attribute(std::string_view name, std::string_view value, Sink& out) {
  write_markup_text(value, out << " " << name << "=\"");
  out << "\"";
}

/// A method has only its first line, since some readers add its lines to those of the class.
void write_method(const ListedFunction& function, const LineCounts& lines, Sink& out) {
  write_attribute("name", demangle_symbol(function.name), out << "<method");
  out << R"( signature="")";
  write_rates({1, function.count > 0 ? 1U : 0U}, {}, out);
  out << "><lines>";
  if (find_line(lines, function.span.start.line) != nullptr) {
    out << "<line number=\"" << function.span.start.line << "\" hits=\"" << function.count
        << R"(" branch="false"/>)";
  }
  out << "</lines></method>\n";
}

void write_lines(const FileListing& listing, Sink& out) {
  auto branch = listing.branches.begin();
  for (const auto& [range, count] : listing.lines) {
    for (uint64_t line = range.first; line <= range.last; ++line) {
      Figure sides;
      for (; branch != listing.branches.end() && branch->place.start.line <= line; ++branch)
        sides += branch->figure();
      out << "<line number=\"" << line << "\" hits=\"" << count;
      if (sides.count == 0) {
        out << "\" branch=\"false\"/>\n";
      } else {
        out << R"(" branch="true" condition-coverage=")" << 100 * sides.covered / sides.count
            << "% (" << sides.covered << "/" << sides.count << ")\"/>\n";
      }
    }
  }
}

void write_class(const ReportedFile& file, std::string_view name, Sink& out) {
  const FileListing& listing = file.listing;
  write_attribute("name", name, out << "<class");
  write_attribute("filename", name, out);
  write_rates(listing.totals.lines, listing.totals.branches, out);
  out << ">\n<methods>\n";
  for (const ListedFunction& function : listing.functions)
    write_method(function, listing.lines, out);
  write_lines(listing, out << "</methods>\n<lines>\n");
  out << "</lines>\n</class>\n";
}

}  // namespace

void write_cobertura(const Report& report, const Threads& threads, Sink& out) {
  const Layout layout = layout_of(report);
  const Totals& totals = report.totals;
  // A reader looks for the name of a file under the source folder.
  const bool is_rooted = layout.root.starts_with('/') || layout.root.contains(':');
  const std::string_view root = !report.sources_folder.empty() ? report.sources_folder
                                : is_rooted                    ? layout.root
                                                               : std::string_view();
  write_rates(totals.lines, totals.branches,
              out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<coverage");
  out << " lines-covered=\"" << totals.lines.covered << "\" lines-valid=\"" << totals.lines.count
      << "\" branches-covered=\"" << totals.branches.covered << "\" branches-valid=\""
      << totals.branches.count << "\" version=\"proflens\" timestamp=\"0\">\n<sources><source>";
  write_markup_text(root.empty() ? "." : root, out);
  out << "</source></sources>\n<packages>\n";

  std::vector<std::pair<const Folder*, const ReportedFile*>> classes;
  for (const Folder& folder : layout.folders) {
    for (const ReportedFile* file : folder.files) classes.emplace_back(&folder, file);
  }
  const auto write = [&](size_t item, Sink& text) {
    const auto [folder, file] = classes[item];
    if (file == folder->files.front()) {
      const std::string name = normal_path(folder->name);
      write_attribute("name", name.empty() ? "." : name, text << "<package");
      write_rates(folder->totals.lines, folder->totals.branches, text);
      text << ">\n<classes>\n";
    }
    const std::string_view path = file->best_path();
    write_class(*file, path.substr(path.starts_with(root) ? root.size() : 0), text);
    if (file == folder->files.back()) text << "</classes>\n</package>\n";
  };
  write_each(classes.size(), write, threads, out);
  out << "</packages>\n</coverage>\n";
}

}  // namespace proflens::coverage::report
