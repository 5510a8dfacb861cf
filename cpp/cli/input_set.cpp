#include "cli/input_set.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "base/diagnostics/wording.hpp"
#include "cli/archives/unpacked_files.hpp"
#include "cli/commands.hpp"
#include "cli/file_status.hpp"
#include "cli/input.hpp"
#include "cli/staged_file.hpp"
#include "input/kinds.hpp"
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

Role role_of_file(const std::string& path, const FileStatus& status, bool is_found) {
  // A directory that cannot be listed may hold profiles: reading it will say what is wrong.
  if (status.kind == FileStatus::Directory || has_profile_extension(path)) return Role::Input;
  // So may an archive that is not whole.
  if (const auto* const unpacked = unpacked_files().find(path); unpacked != nullptr && !*unpacked)
    return Role::Input;
  return role_of(path, as_bytes(read_start(path, std::min(status.size, kLookedAtBytes))), is_found);
}

/// zstd leaves "a.profraw" beside "a.profraw.zst", and the two are one run.
bool is_compressed_copy(const std::string& path) {
  const std::string original = path.substr(0, path.rfind('.'));
  if (has_profile_extension(path) || !has_profile_extension(original) ||
      status_of(original).kind != FileStatus::Regular)
    return false;
  Buffer one;
  Buffer other;
  Buffer inflated;
  const auto bytes = read_input(original, one);
  const auto copy =
      read_input(path, other).and_then([&](Bytes file) { return unwrap(file, inflated); });
  return bytes && copy && std::ranges::equal(*bytes, *copy);
}

class Gatherer {
 public:
  Gatherer(Programs programs, Compressed compressed)
      : wants_programs_(programs == Programs::Wanted), compressed_(compressed) {}

  void exclude(const FileStatus& status) { is_new(status.id, kNowhere); }

  void add_named(WeightedPath file, const FileStatus& status) {
    if (add_files_in_archive(file.path, file.weight)) return;
    // A pipe can be read only once, and not by range.
    const bool can_be_program = status.kind == FileStatus::Regular && file.path != "-";
    if (wants_programs_ && can_be_program &&
        role_of_file(file.path, status, false) == Role::Program) {
      set_.programs.push_back({std::move(file.path), false, status.size});
    } else {
      set_.files.push_back(std::move(file));
    }
  }

  void add_found(FoundFile file, uint64_t weight) {
    Role role = role_of_file(file.path, file.status, true);
    // Such as "a.profraw.xz". Any other archive is set aside, and may well hold these same runs.
    if (role == Role::Input && !places_.contains(file.status.id) &&
        unpacked_files().find(file.path) == nullptr && add_files_in_archive(file.path, weight))
      return exclude(file.status);
    if (role == Role::Input && is_compressed_copy(file.path)) role = Role::SetAside;
    if (role == Role::Program && wants_programs_) {
      if (is_new(file.status.id, kNowhere))
        set_.programs.push_back({std::move(file.path), true, file.status.size});
      return;
    }
    if (role != Role::Input) return others_.push_back(std::move(file));
    if (is_new(file.status.id, set_.files.size())) {
      set_.files.push_back({std::move(file.path), weight, true});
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

  /// False if the path is still to be added: it is no archive, or a compressed file.
  bool add_files_in_archive(const std::string& archive, uint64_t weight) {
    const auto paths = unpack(archive, compressed_);
    if (!paths || *paths == std::vector{archive}) return false;
    for (const std::string& path : *paths) add_found({path, {{}, status_of(path).size}}, weight);
    return true;
  }

  bool is_new(FileId id, size_t place) {
    return !id.is_known() || places_.try_emplace(id, place).second;
  }

  bool wants_programs_;
  Compressed compressed_;
  InputSet set_;
  std::vector<FoundFile> others_;
  /// Where each file that has been seen stands among the inputs.
  ankerl::unordered_dense::map<FileId, size_t, Hash> places_;
};

}  // namespace

InputSet gather_inputs(std::vector<WeightedPath> named, const std::vector<std::string>& outputs,
                       Programs programs, Compressed compressed) {
  Gatherer gatherer(programs, compressed);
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
      for (const std::string& output : outputs) {
        if (!has_profile_extension(input.path) && is_same_file(input.path, output) &&
            unpack(input.path, compressed))
          throw UsageError("the output would replace the archive " + input.path);
      }
      gatherer.add_named(std::move(input), statuses[index]);
      continue;
    }
    for (FoundFile& file : walk({input.path, statuses[index]}))
      gatherer.add_found(std::move(file), input.weight);
  }
  return std::move(gatherer).finish();
}

std::string sole_input(const std::string& path) {
  if (!unpack(path)) return path;
  const std::vector<WeightedPath> files = gather_inputs({{path}}, {}).files;
  // It is there itself if it is a compressed file, or is not whole.
  if (std::ranges::count(files, path, &WeightedPath::path) > 0) return path;
  if (files.size() == 1) return files.front().path;
  throw std::runtime_error(path + " holds " + counted(files.size(), "profile") +
                           ", and this command takes one: `proflens check` lists them, and "
                           "`proflens merge` makes one of several");
}

InputSet without_other_profiles(InputSet inputs) {
  std::erase_if(inputs.files, [&](const WeightedPath& file) {
    if (!file.is_found) return false;
    const uint64_t size = status_of(file.path).size;
    const Kind kind =
        kind_of_input(file.path, as_bytes(read_start(file.path, std::min(size, kLookedAtBytes))));
    if (kind != Kind::SampleProfile && kind != Kind::HeapProfile) return false;
    inputs.set_aside.push_back({file.path, size});
    return true;
  });
  return inputs;
}

void keep_pipes(std::vector<WeightedPath>& files) {
  for (WeightedPath& file : files) {
    if (file.is_found || file.kept ||
        (file.path != "-" && status_of(file.path).kind != FileStatus::Other))
      continue;
    if (Buffer buffer; read_input(file.path, buffer))
      file.kept = std::make_shared<const Buffer>(std::move(buffer));
  }
}

Result<Bytes> read_input(const WeightedPath& file, Buffer& buffer) {
  return file.kept ? file.kept->bytes() : read_input(file.path, buffer);
}

}  // namespace proflens::cli
