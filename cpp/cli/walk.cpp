#include "cli/walk.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "cli/staged_file.hpp"

namespace proflens::cli {

std::vector<FoundFile> walk(const std::string& root, std::string_view skipped) {
  std::vector<FoundFile> files;
  std::set<FileId> entered;
  for (std::deque<FoundFile> waiting{{root, status_of(root)}}; !waiting.empty();) {
    FoundFile directory = std::move(waiting.front());
    waiting.pop_front();
    if (directory.status.id.is_known() && !entered.insert(directory.status.id).second) continue;
    auto names = names_in(directory.path);
    if (!names) {
      files.push_back(std::move(directory));
      continue;
    }
    std::ranges::sort(*names);
    if (!directory.path.ends_with('/')) directory.path += '/';
    for (const std::string& name : *names) {
      if (name == skipped) continue;
      FoundFile entry{directory.path + name, status_of(directory.path + name)};
      if (entry.status.kind == FileStatus::Directory) {
        waiting.insert(entry.status.is_link != 0 ? waiting.end() : waiting.begin(),
                       std::move(entry));
      } else if (entry.status.kind != FileStatus::Other && !name.starts_with(kTemporaryPrefix)) {
        files.push_back(std::move(entry));
      }
    }
  }
  std::ranges::sort(files, {}, &FoundFile::path);
  return files;
}

}  // namespace proflens::cli
