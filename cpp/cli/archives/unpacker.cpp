#include "cli/archives/unpacker.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>
#include <vector>

#include "base/diagnostics/limits.hpp"
#include "cli/input.hpp"
#include "input/found_files.hpp"
#include "workspace/host_failure.hpp"

namespace proflens::cli {
namespace {

/// As tar and unzip name what they extract, after a separator. Empty for what macOS adds.
std::string path_within(std::string name) {
  std::ranges::replace(name, '\\', '/');
  std::string path;
  for (const auto letters : std::views::split(name, '/')) {
    const std::string_view part(letters.begin(), letters.end());
    if (part == "__MACOSX" || part.starts_with("._")) return "";
    if (!part.empty() && part != "." && part != "..") path.append("/").append(part);
  }
  return path;
}

std::string_view file_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

struct PastLimit : std::exception {
  PastLimit(HostFailure passed, uint64_t reached) : failure(passed), amount(reached) {}
  HostFailure failure;
  uint64_t amount;
};

/// Of two entries with one name, tar and unzip leave the later. For a run, that would be a loss.
void replace_file(const std::string& path, ByteRange content) {
  Buffer earlier;
  Buffer later;
  const bool is_run = has_profile_extension(path) && read_input(path, earlier);
  unpacked_files().set(path, content);
  if (is_run && read_input(path, later) && !std::ranges::equal(earlier.bytes(), later.bytes()))
    throw UnsupportedArchive("two different profiles have the name " +
                             std::string(file_name_of(path)));
}

/// A link is a second path to a file, which counts once. But the file must be there.
void check_links(const std::map<std::string, std::string>& targets, const ArchiveListing& listing) {
  std::set<std::string_view> names;
  for (const auto& file : listing) names.insert(file_name_of(file.first));
  // A link may lead to another link.
  for (const auto& [path, target] : targets) {
    if (file_name_of(path) != file_name_of(target)) names.insert(file_name_of(path));
  }
  for (const auto& [path, target] : targets) {
    if (!names.contains(file_name_of(target)))
      throw UnsupportedArchive("a link to a profile outside it, " + target);
  }
}

}  // namespace

const ArchiveListing& Unpacker::unpack(const std::string& archive) {
  const auto [known, is_new] = unpacked_files().listings.try_emplace(archive);
  ArchiveListing& listing = known->second;
  if (!is_new) return listing;
  std::map<std::string, std::string> linked_profiles;
  const auto take = [&](const ArchiveEntry& entry) {
    const std::string path = archive + path_within(entry.path);
    if (path == archive) return;
    if (entry.kind == ArchiveEntry::File) {
      const ByteRange content = store(entry);
      listing.try_emplace(path, entries_).second ? unpacked_files().set(path, content)
                                                 : replace_file(path, content);
    } else if (const auto first = listing.find(archive + path_within(entry.target));
               entry.kind == ArchiveEntry::HardLink && first != listing.end()) {
      listing.emplace(path, first->second);
      unpacked_files().set(path, *unpacked_files().find(first->first));
    } else if (has_profile_extension(path)) {
      linked_profiles[path] = entry.target;
    }
  };
  if (read(archive, take, [&] { check_links(linked_profiles, listing); }) && listing.empty()) {
    unpacked_files().set(archive,
                         fail(describe(HostFailure::Unreadable, 0, "the archive holds no files")));
  }
  if (entries_ > limits::kFilesInDrop) listing.clear();
  return listing;
}

void Unpacker::decompress(const std::string& path) {
  ByteRange content;
  if (read(path, [&](const ArchiveEntry& entry) { content = store(entry); }))
    unpacked_files().set(path, content);
}

bool Unpacker::read(const std::string& path, const std::function<void(const ArchiveEntry&)>& take,
                    const std::function<void()>& conclude) {
  uint64_t taken = 0;
  const auto refuse = [&](HostFailure failure, uint64_t amount, std::string_view detail = "") {
    unpacked_files().set(path, fail(describe(failure, amount, detail)));
    return false;
  };
  try {
    read_archive(path, [&](const ArchiveEntry& entry) {
      if (++entries_ > limits::kFilesInDrop) throw PastLimit(HostFailure::TooManyFiles, entries_);
      take(entry);
      ++taken;
    });
    if (conclude) conclude();
    return true;
  } catch (const PastLimit& limit) {
    return refuse(limit.failure, limit.amount);
  } catch (const UnsupportedArchive& fault) {
    return refuse(HostFailure::ArchiveUnsupported, taken, fault.what());
  } catch (const DamagedArchive& fault) {
    return refuse(HostFailure::ArchiveDamaged, taken, fault.what());
  }
}

ByteRange Unpacker::store(const ArchiveEntry& entry) {
  const auto admit = [&](uint64_t more) {
    if (more > limits::kUnpackedArchiveBytes - bytes_)
      throw PastLimit(HostFailure::ArchiveTooLarge, std::max(bytes_ + more, more));
  };
  admit(entry.size);
  const uint64_t start = unpacked_files().size();
  for (Bytes piece = entry.read(); !piece.empty(); piece = entry.read()) {
    admit(piece.size());
    bytes_ += piece.size();
    unpacked_files().append(piece);
  }
  return {start, unpacked_files().size() - start};
}

}  // namespace proflens::cli
