#include "cli/archives/archive_reader.hpp"

#ifdef __EMSCRIPTEN__

bool proflens::cli::read_archive(const std::string&,
                                 const std::function<void(const ArchiveEntry&)>&) {
  return false;
}

#else

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <memory>
#include <vector>

#include "cli/archives/archive_source.hpp"

namespace proflens::cli {
namespace {

constexpr int64_t kTarBlock = 512;

[[noreturn]] void complain(archive* reader) {
  const char* const said = archive_error_string(reader);
  const std::string message = said != nullptr ? said : "it ends too early";
  if (message.starts_with("Unsupported ZIP compression")) throw UnsupportedArchive(message);
  throw DamagedArchive(message);
}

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

void open(archive* reader, ArchiveSource& source) {
  archive_read_support_filter_xz(reader);
  archive_read_support_filter_zstd(reader);
  archive_read_support_filter_bzip2(reader);
  archive_read_support_format_zip(reader);
  archive_read_support_format_tar(reader);
  archive_read_support_format_raw(reader);
  archive_read_support_format_empty(reader);
  // To the very end, where a compressed file has its checksum.
  archive_read_set_options(reader, "tar:read_concatenated_archives,zip:!mac-ext");
  archive_read_set_callback_data(reader, &source);
  archive_read_set_read_callback(reader, read_piece);
  if (source.can_seek()) archive_read_set_seek_callback(reader, seek);
  if (archive_read_open1(reader) != ARCHIVE_OK) complain(reader);
}

/// libarchive takes a tar that is cut between two files for a whole one.
void check_end(archive* reader) {
  const bool is_tar = (archive_format(reader) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
  if (is_tar && archive_filter_bytes(reader, 0) - archive_read_header_position(reader) < kTarBlock)
    throw DamagedArchive("it ends without the mark that ends a tar");
}

}  // namespace

bool read_archive(const std::string& path, const std::function<void(const ArchiveEntry&)>& take) {
  // libarchive gives names in the locale's encoding.
  std::setlocale(LC_CTYPE, "C.UTF-8");
  ArchiveSource source(path);
  const std::unique_ptr<archive, decltype(&archive_read_free)> owner(archive_read_new(),
                                                                     archive_read_free);
  archive* const reader = owner.get();
  open(reader, source);
  std::vector<uint8_t> piece(ArchiveSource::kPieceBytes);
  const auto read = [&] {
    const la_ssize_t size = archive_read_data(reader, piece.data(), piece.size());
    if (size < 0) complain(reader);
    return Bytes(piece.data(), size);
  };
  for (uint64_t number = 1;; ++number) {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(reader, &entry);
    if (status == ARCHIVE_EOF) break;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) complain(reader);
    if (archive_format(reader) == ARCHIVE_FORMAT_RAW) {
      if (archive_filter_code(reader, 0) == ARCHIVE_FILTER_NONE) return false;
      take({.read = read});
    } else if (archive_entry_filetype(entry) == AE_IFREG &&
               archive_entry_hardlink(entry) == nullptr) {
      if (archive_entry_is_encrypted(entry) != 0) throw UnsupportedArchive("encryption");
      // There is none on a system without that locale, if it is not ASCII.
      const char* const name = archive_entry_pathname(entry);
      take({name != nullptr ? name : "entry " + std::to_string(number),
            static_cast<uint64_t>(archive_entry_size(entry)), read});
    }
  }
  check_end(reader);
  return true;
}

}  // namespace proflens::cli

#endif
