#include "cli/input_set.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "cli/file_status.hpp"
#include "cli/input.hpp"
#include "cli/staged_file.hpp"
#include "workspace/roles.hpp"

namespace proflens::cli {
namespace {

struct FoundFile {
  std::string path;
  FileStatus status;
};

/// So that a file is reported under its own name.
void drop_links_to_others(std::vector<FoundFile>& files) {
  std::set<FileId> reached_directly;
  for (const FoundFile& file : files) {
    if (file.status.is_link == 0 && file.status.id.is_known() && has_profile_extension(file.path))
      reached_directly.insert(file.status.id);
  }
  std::erase_if(files, [&](const FoundFile& file) {
    return file.status.is_link != 0 && reached_directly.contains(file.status.id);
  });
}

/// Every file below a directory. Links to directories wait until all else is seen, so that a file
/// keeps its own path, and no directory is entered twice.
std::vector<FoundFile> walk(FoundFile root) {
  std::vector<FoundFile> files;
  std::set<FileId> entered;
  for (std::deque<FoundFile> waiting{std::move(root)}; !waiting.empty();) {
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
      FoundFile entry{directory.path + name, status_of(directory.path + name)};
      if (entry.status.kind == FileStatus::Directory) {
        waiting.insert(entry.status.is_link != 0 ? waiting.end() : waiting.begin(),
                       std::move(entry));
      } else if (entry.status.kind != FileStatus::Other && !name.starts_with(kTemporaryPrefix)) {
        files.push_back(std::move(entry));
      }
    }
  }
  drop_links_to_others(files);
  std::ranges::sort(files, {}, &FoundFile::path);
  return files;
}

bool is_input(const FoundFile& file) {
  // A directory that cannot be listed may hold profiles: reading it will say what is wrong.
  if (file.status.kind == FileStatus::Directory || has_profile_extension(file.path)) return true;
  const std::string start = read_start(file.path, std::min(file.status.size, kLookedAtBytes));
  return role_of(file.path, as_bytes(start), true) == Role::Input;
}

class Gatherer {
 public:
  void exclude(const FileStatus& status) { is_new(status.id, kNowhere); }
  void add_named(WeightedPath file) { set_.files.push_back(std::move(file)); }

  void add_found(FoundFile file, uint64_t weight) {
    if (!is_input(file)) return others_.push_back(std::move(file));
    if (is_new(file.status.id, set_.files.size())) {
      set_.files.push_back({std::move(file.path), weight});
    } else if (const size_t place = places_[file.status.id]; place != kNowhere) {
      // The larger, so that the order of the directories has no say.
      set_.files[place].weight = std::max(set_.files[place].weight, weight);
    }
  }

  InputSet finish() && {
    for (FoundFile& file : others_) {
      if (is_new(file.status.id, kNowhere))
        set_.set_aside.push_back({std::move(file.path), file.status.size});
    }
    return std::move(set_);
  }

 private:
  static constexpr size_t kNowhere = SIZE_MAX;
  struct Hash {
    uint64_t operator()(FileId id) const { return id.inode ^ id.device << 32; }
  };

  bool is_new(FileId id, size_t place) {
    return !id.is_known() || places_.try_emplace(id, place).second;
  }

  InputSet set_;
  std::vector<FoundFile> others_;
  /// Where each file that has been seen stands among the inputs.
  ankerl::unordered_dense::map<FileId, size_t, Hash> places_;
};

}  // namespace

InputSet gather_inputs(std::vector<WeightedPath> named, const std::vector<std::string>& outputs) {
  Gatherer gatherer;
  for (const std::string& output : outputs)
    gatherer.exclude(status_of(output == "-" ? "/dev/stdout" : output));
  std::vector<FileStatus> statuses;
  for (const WeightedPath& input : named) {
    statuses.push_back(status_of(input.path == "-" ? "/dev/stdin" : input.path));
    if (statuses.back().kind != FileStatus::Directory) gatherer.exclude(statuses.back());
  }
  for (size_t index = 0; index < named.size(); ++index) {
    WeightedPath& input = named[index];
    if (statuses[index].kind != FileStatus::Directory || input.path == "-") {
      gatherer.add_named(std::move(input));
      continue;
    }
    for (FoundFile& file : walk({input.path, statuses[index]}))
      gatherer.add_found(std::move(file), input.weight);
  }
  return std::move(gatherer).finish();
}

}  // namespace proflens::cli
