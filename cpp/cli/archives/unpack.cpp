#include "cli/archives/unpack.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "base/diagnostics/limits.hpp"
#include "cli/archives/archive_reader.hpp"
#include "cli/archives/unpacked_files.hpp"
#include "cli/file_status.hpp"
#include "cli/input.hpp"
#include "input/found_files.hpp"
#include "input/kinds.hpp"
#include "workspace/host_failure.hpp"

namespace proflens::cli {
namespace {

bool is_archive(const std::string& path) {
  if (has_profile_extension(path) || path == "-") return false;
  const FileStatus status = status_of(path);
  if (status.kind != FileStatus::Regular) return false;
  const std::string start = read_start(path, std::min(status.size, kLookedAtBytes));
  return kind_of(as_bytes(start)) == Kind::Archive || !container_of(as_bytes(start)).empty();
}

/// As tar and unzip name what they extract, after a separator. Nothing for what macOS adds.
std::optional<std::string> path_within(std::string name) {
  std::ranges::replace(name, '\\', '/');
  std::string path;
  for (const auto letters : std::views::split(name, '/')) {
    const std::string_view part(letters.begin(), letters.end());
    if (part == "__MACOSX" || part.starts_with("._")) return std::nullopt;
    if (!part.empty() && part != "." && part != "..") path.append("/").append(part);
  }
  return path.empty() ? "/" : path;
}

/// Ends the unpacking of the outermost archive.
struct PastLimit : std::exception {
  PastLimit(HostFailure passed, uint64_t reached) : failure(passed), amount(reached) {}
  HostFailure failure;
  uint64_t amount;
};

class Unpacker {
 public:
  explicit Unpacker(Compressed compressed) : compressed_(compressed) {}

  std::optional<std::vector<std::string>> run(const std::string& archive) && {
    try {
      if (!open(archive, 0)) return std::nullopt;
    } catch (const PastLimit& limit) {
      if (limit.failure == HostFailure::TooManyFiles) paths_.clear();
      mark_failed(archive, describe(limit.failure, limit.amount));
    }
    if (paths_.empty())
      mark_failed(archive, describe(HostFailure::Unreadable, 0, "the archive holds no files"));
    return std::vector(paths_.begin(), paths_.end());
  }

 private:
  /// False if it is left as it is. What came before a fault is kept.
  bool open(const std::string& archive, uint64_t depth) {
    if (depth == limits::kArchiveNesting || !is_archive(archive)) return false;
    uint64_t count = 0;
    bool has_profiles = false;
    std::optional<ByteRange> content;
    try {
      const bool is_known = read_archive(archive, [&](const ArchiveEntry& entry) {
        has_profiles |= has_profile_extension(entry.path.value_or(""));
        const ByteRange range = store(entry);
        if (!entry.path) {
          content = range;
        } else if (const auto path = path_within(*entry.path)) {
          // Of the entries with one name, the last is left.
          add(archive + *path, range, depth + 1);
        }
        ++count;
      });
      if (!is_known || (content && compressed_ == Compressed::Closed)) return false;
      if (content) add(archive, *content, depth + 1);
    } catch (const UnsupportedArchive& fault) {
      // A build folder has archives of its own. Left whole, they are set aside.
      if (depth > 0 && !has_profiles) return false;
      mark_failed(archive, describe(HostFailure::ArchiveUnsupported, count, fault.what()));
    } catch (const DamagedArchive& fault) {
      mark_failed(archive, describe(HostFailure::ArchiveDamaged, count, fault.what()));
    }
    return true;
  }

  void add(const std::string& path, ByteRange range, uint64_t depth) {
    files_.set(path, range);
    if (!open(path, depth)) paths_.insert(path);
  }

  void mark_failed(const std::string& archive, Diagnostic why) {
    files_.set(archive, fail(std::move(why)));
    paths_.insert(archive);
  }

  ByteRange store(const ArchiveEntry& entry) {
    if (++entries_ > limits::kFilesInDrop) throw PastLimit(HostFailure::TooManyFiles, entries_);
    const auto admit = [&](uint64_t more) {
      const uint64_t total = files_.size() - first_byte_ + more;
      if (std::max(total, more) > limits::kUnpackedArchiveBytes)
        throw PastLimit(HostFailure::ArchiveTooLarge, std::max(total, more));
    };
    admit(entry.size);
    const uint64_t start = files_.size();
    for (Bytes piece = entry.read(); !piece.empty(); piece = entry.read()) {
      admit(piece.size());
      files_.append(piece);
    }
    return {start, files_.size() - start};
  }

  Compressed compressed_;
  UnpackedFiles& files_ = unpacked_files();
  uint64_t first_byte_ = files_.size();
  uint64_t entries_ = 0;
  std::set<std::string> paths_;
};

}  // namespace

std::optional<std::vector<std::string>> unpack(const std::string& path, Compressed compressed) {
  // Once it is unpacked, the path may no longer read as an archive.
  static std::map<std::string, std::vector<std::string>> opened;
  if (const auto known = opened.find(path); known != opened.end()) return known->second;
  auto paths = Unpacker(compressed).run(path);
  if (paths) opened.emplace(path, *paths);
  return paths;
}

}  // namespace proflens::cli
