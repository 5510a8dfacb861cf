#include "cli/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <random>
#include <system_error>
#include <utility>

#include "cli/abrupt_end.hpp"
#include "cli/descriptors.hpp"
#include "diagnostics/wording.hpp"
#include "report/escape.hpp"

namespace proflens::cli {
namespace {

/// Unlike `canonical`, it also follows a link to a file that is yet to be written.
std::filesystem::path behind_links(std::filesystem::path path) {
  std::error_code absent;
  while (is_symlink(path, absent)) path = path.parent_path() / read_symlink(path);
  return path;
}

}  // namespace

Output::Output(std::string name, int descriptor)
    : name_(std::move(name)), descriptor_(descriptor) {}

Output Output::standard_error() { return {"standard error", STDERR_FILENO}; }

Output::Output(const std::string& path) : Output("standard output", STDOUT_FILENO) {
  if (path == "-" || path == "/dev/stdout") return;
  name_ = path;
  struct stat existing{};
  const bool exists = stat(path.c_str(), &existing) == 0;
  if (exists && !S_ISREG(existing.st_mode)) {
    descriptor_ = open(path.c_str(), O_WRONLY);
    if (descriptor_ < 0) fail();
    return;
  }
  // Beside the file that a symbolic link leads to, so that the link survives the rename.
  if (!exists && errno == ELOOP) fail();
  destination_ = behind_links(path).string();
  const std::string temporary =
      std::filesystem::path(destination_)
          .replace_filename(std::string(kTemporaryPrefix) + std::to_string(std::random_device()()))
          .string();
  descriptor_ = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
  if (descriptor_ < 0) fail();
  temporary_ = temporary;
  remember_unfinished(temporary_.c_str());
  if (exists) fchmod(descriptor_, existing.st_mode & 0777);
}

Output::~Output() {
  if (descriptor_ > STDERR_FILENO) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
  forget_unfinished(temporary_.c_str());
}

void Output::write_exact_text(const std::function<void(Sink&)>& write) {
  if (!is_terminal()) return write(sink_);
  const std::string text = collect(write);
  for (const std::string_view line : split_lines(text)) sink_ << escaped(line) << "\n";
}

bool Output::is_terminal() const { return isatty(descriptor_) != 0; }

bool Output::wants_colour() const { return is_terminal() && std::getenv("NO_COLOR") == nullptr; }

void Output::finish_writing() {
  sink_.flush();
  if (!temporary_.empty() && descriptor_ >= 0 && close(std::exchange(descriptor_, -1)) != 0) fail();
}

void Output::commit() {
  finish_writing();
  if (temporary_.empty()) return;
  if (std::rename(temporary_.c_str(), destination_.c_str()) != 0) fail();
  temporary_.clear();
}

void Output::write_all(Bytes bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && !should_retry(descriptor_, POLLOUT)) fail();
    if (written > 0) bytes = bytes.subspan(written);
  }
}

void Output::fail() const {
  throw std::system_error(errno, std::generic_category(), "cannot write " + name_);
}

}  // namespace proflens::cli
