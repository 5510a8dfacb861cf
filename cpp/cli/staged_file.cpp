#include "cli/staged_file.hpp"

#include <sys/stat.h>

#include <filesystem>
#include <random>
#include <utility>

#include "cli/abrupt_end.hpp"
#include "cli/input.hpp"

namespace proflens::cli {
namespace {

/// Not every file system can.
bool synced(int descriptor) {
  return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

/// The owner first, since a change of owner clears some bits of the mode.
bool copy_owner_and_mode(int from, int to) {
  struct stat old{};
  struct stat fresh{};
  if (fstat(from, &old) != 0 || fstat(to, &fresh) != 0) return false;
  const bool has_owner = old.st_uid == fresh.st_uid && old.st_gid == fresh.st_gid;
  if (!has_owner && fchown(to, old.st_uid, old.st_gid) != 0) return false;
  return old.st_mode == fresh.st_mode || fchmod(to, old.st_mode & 07777) == 0;
}

bool is_refusal(int error) {
  return error == EACCES || error == EPERM || error == EROFS || error == EBUSY;
}

}  // namespace

StagedFile::StagedFile(std::string path, std::string name)
    : path_(std::move(path)), name_(std::move(name)) {
  const bool exists = open_existing();
  if (!create_temporary()) {
    if (!exists || !is_refusal(errno)) fail_to_write(name_);
  } else if (exists && !copy_owner_and_mode(*existing_, *temporary_)) {
    discard_temporary();
  }
}

StagedFile::~StagedFile() { discard_temporary(); }

/// A rename would replace a read-only file without asking, and so would root.
bool StagedFile::open_existing() {
  existing_.reset(open(path_.c_str(), O_WRONLY));
  if (!existing_ && errno == ENOENT) return false;
  struct stat status{};
  if (!existing_ || fstat(*existing_, &status) != 0) fail_to_write(name_);
  if ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0) fail_to_write(name_, EACCES);
  return true;
}

bool StagedFile::create_temporary() {
  std::string path =
      std::filesystem::path(path_)
          .replace_filename(std::string(kTemporaryPrefix) + std::to_string(std::random_device()()))
          .string();
  // Until it has the old file's mode, nobody else may open it.
  temporary_.reset(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, existing_ ? 0600 : 0666));
  if (!temporary_) return false;
  temporary_path_ = std::move(path);
  remember_unfinished(temporary_path_.c_str());
  return true;
}

void StagedFile::discard_temporary() {
  if (!temporary_) return;
  temporary_.reset();
  unlink(temporary_path_.c_str());
  forget_unfinished(temporary_path_.c_str());
}

void StagedFile::write(Bytes bytes) {
  if (!temporary_) {
    in_memory_ += as_text(bytes);
  } else if (!write_all(*temporary_, bytes)) {
    fail_to_write(name_);
  }
}

void StagedFile::sync() const {
  if (temporary_ && !synced(*temporary_)) fail_to_write(name_);
}

void StagedFile::commit() {
  if (!temporary_) return overwrite(as_bytes(in_memory_));
  if (std::rename(temporary_path_.c_str(), path_.c_str()) == 0) {
    // The new name is in the directory, which may be closed to reading.
    const Descriptor directory(
        open(std::filesystem::path(path_).replace_filename(".").c_str(), O_RDONLY));
    if (directory && !synced(*directory)) fail_to_write(name_);
    return;
  }
  // A file that is mounted into a container cannot be renamed over.
  if (!existing_ || !is_refusal(errno)) fail_to_write(name_);
  Buffer buffer;
  const Result<Bytes> content = read_input(temporary_path_, buffer);
  if (!content) fail_to_write(name_);
  overwrite(*content);
}

void StagedFile::overwrite(Bytes content) const {
  const SignalsHeld held;
  const off_t old_size = lseek(*existing_, 0, SEEK_END);
  if (old_size < 0) fail_to_write(name_);
  // The part that needs new room goes first, so that a full disk leaves the old content whole.
  const Bytes start = slice(content, clipped({0, static_cast<uint64_t>(old_size)}, content.size()));
  if (!write_all(*existing_, content.subspan(start.size()))) {
    const int error = errno;
    std::ignore = ftruncate(*existing_, old_size);
    fail_to_write(name_, error);
  }
  if (lseek(*existing_, 0, SEEK_SET) != 0 || !write_all(*existing_, start) ||
      ftruncate(*existing_, static_cast<off_t>(content.size())) != 0 || !synced(*existing_)) {
    fail_to_write(name_);
  }
}

}  // namespace proflens::cli
