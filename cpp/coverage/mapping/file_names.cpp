#include "coverage/mapping/file_names.hpp"

#include <algorithm>
#include <filesystem>

#include "base/diagnostics/limits.hpp"
#include "coverage/mapping/numbers.hpp"
#include "coverage/reasons.hpp"

namespace proflens::coverage {
namespace {

constexpr uint32_t kFirstWithCompression = 4;
constexpr uint32_t kFirstWithDirectory = 6;
/// Longer than any system allows. Each relative name is joined to a copy of the directory.
constexpr size_t kLongestDirectory = 32 << 10;

Failure malformed(const Unit& unit, std::string_view detail) {
  return fail(Diagnostic(CoverageReason::MappingMalformed)
                  .at(kMappingSection, {unit.offset, unit.file_names.size()})
                  .with("detail", detail));
}

bool is_windows_root(std::string_view path) {
  return path.starts_with("\\\\") ||
         (path.size() > 2 && path[1] == ':' && (path[2] == '\\' || path[2] == '/'));
}

std::string joined(std::string_view directory, std::string_view name) {
  if (name.starts_with('/') || is_windows_root(name)) return std::string(name);
  std::string path(directory);
  path.append(directory.empty() ? "" : "/").append(name);
  const bool has_backslashes = is_windows_root(directory) && directory.contains('\\');
  if (has_backslashes) std::ranges::replace(path, '\\', '/');
  path = std::filesystem::path(path).lexically_normal().string();
  if (has_backslashes) std::ranges::replace(path, '/', '\\');
  return path;
}

}  // namespace

Result<Bytes> FileNames::unpack(const Unit& unit, Bytes rest) {
  if (unit.version < kFirstWithCompression) return rest;
  Numbers numbers(rest);
  const uint64_t size = numbers.next();
  const Bytes packed = numbers.next_bytes();
  if (packed.empty()) return numbers.rest();
  if (size > packed.size() * kLargestDeflateRatio || size > limits::kFileNameBytes)
    return malformed(unit, "a list of file names declares more bytes than it can inflate to");
  const auto plain = plain_.renew(size);
  if (!plain || !inflater_.inflate_exactly(packed, *plain))
    return malformed(unit, "a list of file names does not inflate to the size that it declares");
  return plain_.bytes();
}

FileIndex FileNames::index_of(const std::string& path) {
  const auto [entry, is_new] = by_path_.try_emplace(path, static_cast<FileIndex>(paths_.size()));
  FileIndex& index = entry->second;
  if (!is_new) return index;
  const std::optional<std::string> real = real_path_ ? real_path_(path) : std::nullopt;
  if (real) index = by_real_path_.try_emplace(*real, index).first->second;
  if (index == paths_.size()) {
    paths_.push_back(path);
  } else if (real) {
    // The file goes by the path that has no link, whatever the order of the programs.
    const auto rank = [&](std::string_view one) { return std::pair(!real->ends_with(one), one); };
    if (rank(path) < rank(paths_[index])) paths_[index] = path;
  }
  return index;
}

Result<std::span<const FileIndex>> FileNames::of(const Unit& unit) {
  if (const auto known = by_unit_.find(unit.key); known != by_unit_.end()) return known->second;
  Numbers head(unit.file_names);
  const uint64_t count = head.next(limits::kFilesOfUnit);
  Numbers names(TRY(unpack(unit, head.rest())));
  std::vector<FileIndex> files;
  std::string_view directory;
  while (files.size() < count && !names.is_broken()) {
    const std::string_view name = as_text(names.next_bytes());
    const bool has_directory = unit.version >= kFirstWithDirectory;
    const FileIndex file =
        index_of(has_directory && !files.empty() ? joined(directory, name) : std::string(name));
    if (has_directory && files.empty()) directory = directory_ ? *directory_ : name;
    if (directory.size() > kLongestDirectory || directory.size() * count > limits::kFileNameBytes)
      return malformed(unit, "its paths are longer than any compiler's");
    files.push_back(file);
  }
  if (head.is_broken() || names.is_broken())
    return malformed(unit, "a list of file names has fewer than it declares");
  return by_unit_[unit.key] = std::move(files);
}

}  // namespace proflens::coverage
