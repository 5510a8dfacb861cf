#include "cli/archives/archive_reader.hpp"

#ifdef __EMSCRIPTEN__

namespace proflens::cli {

Wrapping wrapping_of(const std::string&) { return Wrapping::None; }
void read_archive(const std::string&, const std::function<void(const ArchiveEntry&)>&) {}

}  // namespace proflens::cli

#else

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <memory>
#include <utility>
#include <vector>

#include "cli/archives/archive_source.hpp"
#include "cli/archives/unpacked_files.hpp"
#include "cli/file_status.hpp"
#include "cli/input.hpp"
#include "input/found_files.hpp"
#include "input/kinds.hpp"

namespace proflens::cli {
namespace {

la_ssize_t read_piece(archive* reader, void* source, const void** piece) {
  const auto bytes = static_cast<ArchiveSource*>(source)->read();
  if (!bytes) {
    archive_set_error(reader, EIO, "%s", bytes.error().c_str());
    return ARCHIVE_FATAL;
  }
  *piece = bytes->data();
  return static_cast<la_ssize_t>(bytes->size());
}

la_int64_t seek(archive*, void* source, la_int64_t offset, int whence) {
  return static_cast<ArchiveSource*>(source)->seek(offset, whence);
}

class Reader {
 public:
  explicit Reader(const std::string& path) : source_(path) {
    // libarchive gives names in the locale's encoding. Nothing else here depends on it.
    std::setlocale(LC_CTYPE, "C.UTF-8");
    archive_read_support_filter_xz(get());
    archive_read_support_filter_zstd(get());
    archive_read_support_filter_bzip2(get());
    archive_read_support_format_zip(get());
    archive_read_support_format_tar(get());
    archive_read_support_format_raw(get());
    archive_read_support_format_empty(get());
    // To the very end, where a compressed file has its checksum.
    archive_read_set_options(get(), "tar:read_concatenated_archives,zip:!mac-ext");
    archive_read_set_callback_data(get(), &source_);
    archive_read_set_read_callback(get(), read_piece);
    if (source_.can_seek()) archive_read_set_seek_callback(get(), seek);
    if (archive_read_open1(get()) != ARCHIVE_OK) complain();
  }

  /// Null at the end.
  archive_entry* next() {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(get(), &entry);
    if (status == ARCHIVE_OK || status == ARCHIVE_WARN) return entry;
    if (status != ARCHIVE_EOF) complain();
    // libarchive takes a tar that is cut between two files for a whole one.
    constexpr int64_t kTarBlock = 512;
    if (format() == ARCHIVE_FORMAT_TAR &&
        archive_filter_bytes(get(), 0) - archive_read_header_position(get()) < kTarBlock)
      throw DamagedArchive("it ends without the mark that ends a tar");
    return nullptr;
  }

  Bytes read() {
    piece_.resize(ArchiveSource::kPieceBytes);
    const la_ssize_t size = archive_read_data(get(), piece_.data(), piece_.size());
    if (size < 0) complain();
    return {piece_.data(), static_cast<size_t>(size)};
  }

  /// Known after `next`.
  Wrapping wrapping() const {
    if (format() == ARCHIVE_FORMAT_TAR || format() == ARCHIVE_FORMAT_ZIP) return Wrapping::Archive;
    return archive_filter_code(get(), 0) == ARCHIVE_FILTER_NONE ? Wrapping::None
                                                                : Wrapping::Compressed;
  }

 private:
  archive* get() const { return archive_.get(); }
  int format() const { return archive_format(get()) & ARCHIVE_FORMAT_BASE_MASK; }

  /// libarchive has no codes for its errors, only these words.
  [[noreturn]] void complain() const {
    const char* const said = archive_error_string(get());
    const std::string message = said != nullptr ? said : "";
    if (message.starts_with("Unsupported ZIP compression")) throw UnsupportedArchive(message);
    if (message.contains("too much memory"))
      throw UnsupportedArchive("a zstd window above 128 MiB, as `zstd --long=28` or more makes");
    const bool is_cut =
        message.empty() || message.contains("No progress") || message.ends_with("(-5)");
    throw DamagedArchive(is_cut ? "it ends too early" : message);
  }

  ArchiveSource source_;
  std::unique_ptr<archive, decltype(&archive_read_free)> archive_{archive_read_new(),
                                                                  archive_read_free};
  std::vector<uint8_t> piece_;
};

std::string text_or(const char* text, std::string otherwise = "") {
  return text != nullptr ? text : std::move(otherwise);
}

}  // namespace

Wrapping wrapping_of(const std::string& path) {
  // After a fault, its bytes can no longer be read.
  if (unpacked_files().listings.contains(path)) return Wrapping::Archive;
  if (has_profile_extension(path) || path == "-" || status_of(path).kind != FileStatus::Regular)
    return Wrapping::None;
  const std::string start = read_looked_at(path);
  const std::string_view container = container_of(as_bytes(start));
  if (!container.empty() && container != "zstd") return Wrapping::Archive;
  if (kind_of(as_bytes(start)) != Kind::Archive) return Wrapping::None;
  try {
    Reader reader(path);
    reader.next();
    return reader.wrapping();
  } catch (const std::runtime_error&) {
    // Reading it will say what is wrong.
    return Wrapping::Compressed;
  }
}

void read_archive(const std::string& path, const std::function<void(const ArchiveEntry&)>& take) {
  Reader reader(path);
  const auto read = [&] { return reader.read(); };
  for (uint64_t number = 1; archive_entry* const entry = reader.next(); ++number) {
    // On a system without that locale, a name beyond ASCII can be missing.
    const std::string name =
        text_or(archive_entry_pathname(entry), "entry " + std::to_string(number));
    const auto size = static_cast<uint64_t>(archive_entry_size(entry));
    if (archive_entry_is_encrypted(entry) != 0) throw UnsupportedArchive("encryption");
    if (archive_entry_hardlink(entry) != nullptr) {
      take({ArchiveEntry::HardLink, name, archive_entry_hardlink(entry)});
    } else if (archive_entry_filetype(entry) == AE_IFLNK) {
      take({ArchiveEntry::SymbolicLink, name, text_or(archive_entry_symlink(entry))});
    } else if (archive_entry_filetype(entry) == AE_IFREG ||
               // No checksum of a zip covers the type.
               (size > 0 && archive_entry_filetype(entry) != AE_IFDIR)) {
      take({.path = name, .size = size, .read = read});
    }
  }
}

}  // namespace proflens::cli

#endif
