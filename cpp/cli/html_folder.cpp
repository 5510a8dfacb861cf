#include "cli/html_folder.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "cli/commands.hpp"
#include "cli/file_status.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "cli/source_files.hpp"
#include "coverage/report/html.hpp"

namespace proflens::cli {
namespace {

namespace report = coverage::report;
namespace html = report::html;

std::string path_in(const std::string& folder, std::string_view name) {
  return std::string(folder).append(folder.ends_with('/') ? "" : "/").append(name);
}

bool is_our_page(const std::string& path) {
  return status_of(path).kind == FileStatus::Regular &&
         read_start(path, html::kPageStart.size()) == html::kPageStart;
}

std::vector<std::string> our_pages_in(const std::string& pages) {
  std::vector<std::string> paths;
  for (const std::string& name : names_in(pages).value_or(std::vector<std::string>())) {
    if (html::is_page_name(name) && is_our_page(path_in(pages, name)))
      paths.push_back(path_in(pages, name));
  }
  return paths;
}

/// Not an Output, which would wait for the disk after each of thousands of pages. The old file is
/// removed first, so that a link in its place leads nowhere.
void write_file(const std::string& path, const std::function<void(Sink&)>& write) {
  unlink(path.c_str());
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666));
  if (!file) fail_to_write(path);
  constexpr size_t kBufferBytes = size_t{1} << 16;
  Sink sink(
      [&](Bytes bytes) {
        if (!write_all(*file, bytes)) fail_to_write(path);
      },
      kBufferBytes);
  write(sink);
  sink.flush();
}

}  // namespace

void write_html_folder(const report::Report& report, const std::string& folder,
                       ForeignIndex foreign_index, const Threads& threads) {
  const std::string index = path_in(folder, html::kIndexName);
  const std::string pages = path_in(folder, html::kPagesFolder);
  if (foreign_index == ForeignIndex::Refuse && status_of(index).kind != FileStatus::Unreachable &&
      !is_our_page(index)) {
    throw UsageError(index + " is not from proflens: remove it, or choose another folder");
  }
  std::error_code failure;
  std::filesystem::create_directories(pages, failure);
  if (failure) fail_to_write(pages, failure.value());

  const report::Layout layout = report::layout_of(report);
  std::vector<const report::ReportedFile*> files;
  std::set<std::string> written;
  for (const report::Folder& group : layout.folders) {
    for (const report::ReportedFile* file : group.files) {
      files.push_back(file);
      written.insert(path_in(pages, html::page_name(file->path)));
    }
  }
  const auto write_page = [&](size_t item, size_t) {
    const report::ReportedFile& file = *files[item];
    const auto source = file.source_status == report::SourceStatus::Used
                            ? read_source(file.source.location)
                            : std::nullopt;
    write_file(path_in(pages, html::page_name(file.path)),
               [&](Sink& out) { html::write_page(report, layout, file, source, out); });
  };
  threads.share(files.size(), write_page, {});
  write_file(path_in(pages, html::kStyleName), [](Sink& out) { out << html::style_sheet(); });
  Output out(index);
  html::write_index(report, layout, out.sink());
  out.commit();
  for (const std::string& page : our_pages_in(pages)) {
    if (!written.contains(page) && unlink(page.c_str()) != 0) fail_to_write(page);
  }
}

Findings write_html_folder(const coverage::Coverage& coverage, std::span<const ShownFile> files,
                           const std::string& folder, const Threads& threads) {
  report::Request request{.read = read_source, .applies_markers = false};
  request.sources.resize(coverage.files.size());
  for (const auto& [file, source] : files) {
    request.files.push_back(file);
    request.sources[file].location = source;
  }
  std::ranges::sort(request.files);
  const report::Report made = report::make_report(coverage, request, threads);
  write_html_folder(made, folder, ForeignIndex::Replace, threads);
  return made.findings;
}

std::vector<std::string> files_of_html_folder(const std::string& folder) {
  const std::string pages = path_in(folder, html::kPagesFolder);
  std::vector<std::string> files = our_pages_in(pages);
  files.push_back(path_in(pages, html::kStyleName));
  files.push_back(path_in(folder, html::kIndexName));
  return files;
}

}  // namespace proflens::cli
