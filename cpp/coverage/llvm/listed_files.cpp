#include <algorithm>

#include "coverage/llvm/listing.hpp"

namespace proflens::coverage::llvm_cov {

std::vector<ListedFile> listed_files(const Coverage& coverage, std::span<const FileIndex> files,
                                     const Choice& choice) {
  std::vector<ListedFile> pages;
  pages.reserve(files.size());
  for (const FileIndex file : files) pages.push_back({file});
  if (!choice) return pages;
  for (ListedFile& page : pages) {
    page.functions = functions_under(coverage, page.file);
    std::erase_if(page.functions, [&](const Function* function) { return !choice(*function); });
  }
  std::erase_if(pages, [](const ListedFile& page) { return page.functions.empty(); });
  std::ranges::sort(pages, {}, &ListedFile::file);
  return pages;
}

std::vector<FileIndex> sources_of(const Coverage& coverage, std::span<const ListedFile> pages,
                                  const ListingOptions& options) {
  std::vector<bool> is_shown(coverage.files.size());
  const auto add = [&](const Function& function) {
    is_shown[function.main_file()] = true;
    if (!options.expansions) return;
    for (const FileIndex file : function.files) is_shown[file] = true;
  };
  for (const ListedFile& page : pages) {
    for (const Function* function : page.functions) add(*function);
    if (!page.functions.empty()) continue;
    is_shown[page.file] = true;
    for (const uint32_t index : coverage.files[page.file].functions) {
      if (coverage.functions[index].main_file() == page.file) add(coverage.functions[index]);
    }
  }
  std::vector<FileIndex> files;
  for (FileIndex file = 0; file < is_shown.size(); ++file) {
    if (is_shown[file]) files.push_back(file);
  }
  return files;
}

SourceLines source_lines(std::string_view text) {
  SourceLines lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.push_back(line);
  }
  return lines;
}

}  // namespace proflens::coverage::llvm_cov
