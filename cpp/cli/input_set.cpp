#include "cli/input_set.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/diagnostics/limits.hpp"
#include "base/diagnostics/wording.hpp"
#include "cli/archives/unpacker.hpp"
#include "cli/commands.hpp"
#include "cli/file_status.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "cli/walk.hpp"
#include "input/kinds.hpp"
#include "workspace/roles.hpp"

namespace proflens::cli {
namespace {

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

Role role_of_file(const std::string& path, const FileStatus& status, bool is_found) {
  // A directory that cannot be listed may hold profiles: reading it will say what is wrong.
  if (status.kind == FileStatus::Directory || has_profile_extension(path)) return Role::Input;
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
    Unpacker unpacker;
    if (open(file.path, unpacker) == Wrapping::Archive)
      return add_archive(file.path, file.weight, unpacker, 1);
    // A pipe can be read only once, and not by range.
    const bool can_be_program = status.kind == FileStatus::Regular && file.path != "-";
    if (wants_programs_ && can_be_program &&
        role_of_file(file.path, status, false) == Role::Program) {
      set_.programs.push_back({std::move(file.path), false, status.size});
    } else {
      set_.files.push_back(std::move(file));
    }
  }

  void add_found(FoundFile file, uint64_t weight, Unpacker& unpacker) {
    Role role = role_of_file(file.path, file.status, true);
    // An archive often holds the very runs that lie beside it.
    if (role == Role::Input &&
        (open(file.path, unpacker) == Wrapping::Archive || is_compressed_copy(file.path)))
      role = Role::SetAside;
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

  /// Decompresses the file, if that is how it is wrapped.
  Wrapping open(const std::string& path, Unpacker& unpacker) const {
    const Wrapping wrapping = wrapping_of(path);
    if (wrapping == Wrapping::Compressed && compressed_ == Compressed::Opened)
      unpacker.decompress(path);
    return wrapping;
  }

  /// As a directory. But if it has no profile, it may only wrap the archives that have them.
  void add_archive(const std::string& archive, uint64_t weight, Unpacker& unpacker,
                   uint64_t depth) {
    const size_t inputs_before = set_.files.size();
    const size_t others_before = others_.size();
    const uint64_t device = --last_archive_device_;
    for (const auto& [path, number] : unpacker.unpack(archive))
      add_found({path, {{device, number}, status_of(path).size}}, weight, unpacker);
    if (set_.files.size() == inputs_before && depth < limits::kArchiveNesting) {
      std::vector<FoundFile> own(others_.begin() + static_cast<ptrdiff_t>(others_before),
                                 others_.end());
      others_.resize(others_before);
      for (FoundFile& file : own) {
        if (wrapping_of(file.path) != Wrapping::Archive) {
          others_.push_back(std::move(file));
        } else if (is_new(file.status.id, kNowhere)) {
          add_archive(file.path, weight, unpacker, depth + 1);
        }
      }
    }
    if (unpacked_files().has_fault(archive)) set_.files.push_back({archive, weight});
  }

  bool is_new(FileId id, size_t place) {
    return !id.is_known() || places_.try_emplace(id, place).second;
  }

  bool wants_programs_;
  Compressed compressed_;
  /// The files of each archive get ids as if it were a device.
  uint64_t last_archive_device_ = UINT64_MAX;
  InputSet set_;
  std::vector<FoundFile> others_;
  /// Where each file that has been seen stands among the inputs.
  ankerl::unordered_dense::map<FileId, size_t, Hash> places_;
};

}  // namespace

InputSet gather_inputs(std::vector<WeightedPath> named, const std::vector<std::string>& outputs,
                       Programs programs, Compressed compressed) {
  if (std::ranges::count(named, "-", &WeightedPath::path) > 1)
    throw UsageError("standard input (-) is named twice, and can be read only once");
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
      if (wrapping_of(input.path) == Wrapping::Archive) {
        for (const std::string& output : outputs) check_output_is_not(input.path, output);
      }
      gatherer.add_named(std::move(input), statuses[index]);
      continue;
    }
    std::vector<FoundFile> files = walk(input.path);
    drop_links_to_others(files);
    for (FoundFile& file : files) {
      Unpacker unpacker;
      gatherer.add_found(std::move(file), input.weight, unpacker);
    }
  }
  return std::move(gatherer).finish();
}

bool stands_for_several(const std::string& path) {
  return (path != "-" && status_of(path).kind == FileStatus::Directory) ||
         wrapping_of(path) == Wrapping::Archive;
}

std::string sole_input(const std::string& path) {
  if (wrapping_of(path) == Wrapping::None) return path;
  const std::vector<WeightedPath> files = gather_inputs({{path}}, {}).files;
  if (unpacked_files().has_fault(path)) return path;
  if (files.size() == 1) return files.front().path;
  throw std::runtime_error(path + " holds " + counted(files.size(), "profile") +
                           ", and this command takes one: merge them first, or unpack it");
}

InputSet without_other_profiles(InputSet inputs) {
  std::erase_if(inputs.files, [&](const WeightedPath& file) {
    if (!file.is_found) return false;
    const Kind kind = kind_of_input(file.path, as_bytes(read_looked_at(file.path)));
    if (kind != Kind::SampleProfile && kind != Kind::HeapProfile) return false;
    inputs.set_aside.push_back({file.path, status_of(file.path).size});
    return true;
  });
  return inputs;
}

bool may_be_earlier_merge(const WeightedPath& file) {
  return proflens::may_be_earlier_merge(file.path, file.is_found,
                                        [&](uint64_t size) { return read_start(file.path, size); });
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
