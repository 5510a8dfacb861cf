#include "cli/input.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <tuple>
#include <utility>

#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/limits.hpp"
#include "base/diagnostics/wording.hpp"
#include "cli/archives/unpacked_files.hpp"
#include "cli/commands.hpp"
#include "cli/descriptors.hpp"
#include "cli/file_status.hpp"
#include "cli/huge_pages.hpp"
#include "cli/node_files.hpp"
#include "input/found_files.hpp"
#include "workspace/host_failure.hpp"

namespace proflens::cli {
namespace {

#ifdef __EMSCRIPTEN__
constexpr uint64_t kLargestInput = limits::kWasmFileBytes;
#else
constexpr uint64_t kLargestInput = UINT64_MAX;
#endif
constexpr uint64_t kLargestRead = 1 << 30;

Failure unreadable() {
  if (errno == ENOENT || errno == ENOTDIR) return fail(Diagnostic(FileReason::NoSuchFile));
  return fail(describe(HostFailure::Unreadable, 0, std::generic_category().message(errno)));
}

Failure became_shorter() {
  return fail(describe(HostFailure::Unreadable, 0, "it became shorter while it was read"));
}

Result<Bytes> read_descriptor(int descriptor, Buffer& buffer) {
  struct stat status{};
  if (fstat(descriptor, &status) != 0) return unreadable();
  const uint64_t expected = S_ISREG(status.st_mode) ? status.st_size : 0;
  if (expected > kLargestInput) return fail(describe(HostFailure::TooLarge, expected));

  constexpr uint64_t kSpare = 1 << 16;

  uint64_t size = 0;
  for (uint64_t room = 0; expected == 0 || size < expected;) {
    if (size == room) {
      room = expected > 0 ? expected : 2 * size + kSpare;
      if (!buffer.resize(room)) return fail(describe(HostFailure::OutOfMemory, room));
      prefer_huge_pages(buffer.data(), buffer.size());
    }
    const auto wanted = static_cast<size_t>(std::min(room - size, kLargestRead));
    const ssize_t got = read(descriptor, buffer.data() + size, wanted);
    if (got < 0 && !should_retry(descriptor, POLLIN)) return unreadable();
    if (got == 0) break;
    size += std::max<ssize_t>(got, 0);
  }
  if (size < expected && descriptor != STDIN_FILENO) return became_shorter();
  std::ignore = buffer.resize(size);
  return buffer.bytes();
}

Result<Bytes> read_descriptor(int descriptor, ByteRange range, Buffer& buffer) {
  if (!buffer.renew(range.length)) return fail(describe(HostFailure::OutOfMemory, range.length));
  prefer_huge_pages(buffer.data(), buffer.size());
  for (uint64_t done = 0; done < range.length;) {
    const auto wanted = static_cast<size_t>(std::min(range.length - done, kLargestRead));
    const ssize_t got =
        pread(descriptor, buffer.data() + done, wanted, static_cast<off_t>(range.offset + done));
    if (got < 0 && !should_retry(descriptor, POLLIN)) return unreadable();
    if (got == 0) return became_shorter();
    done += std::max<ssize_t>(got, 0);
  }
  return buffer.bytes();
}

/// As much of the range as the file has.
Result<Bytes> read_unpacked(const Result<ByteRange>& file, ByteRange range, Buffer& buffer) {
  if (!file) return fail(Diagnostic(file.error()));
  range = clipped(range, file->length);
  return read_descriptor(unpacked_files().descriptor(), {file->offset + range.offset, range.length},
                         buffer);
}

}  // namespace

Result<Bytes> read_input(const std::string& path, Buffer& buffer) {
  if (path == "-") return read_descriptor(STDIN_FILENO, buffer);
  if (const auto* const file = unpacked_files().find(path))
    return read_unpacked(*file, {0, UINT64_MAX}, buffer);
  if (const auto got = node::read_regular_file(path, buffer)) {
    if (*got < buffer.size()) return became_shorter();
    return buffer.bytes();
  }
  const int descriptor = open(path.c_str(), O_RDONLY);
  if (descriptor < 0) return unreadable();
  Result<Bytes> bytes = read_descriptor(descriptor, buffer);
  close(descriptor);
  return bytes;
}

Result<Bytes> read_range(const std::string& path, ByteRange range, Buffer& buffer) {
  if (const auto* const file = unpacked_files().find(path))
    return read_unpacked(*file, range, buffer);
  const Descriptor file(open(path.c_str(), O_RDONLY));
  return file ? read_descriptor(*file, range, buffer) : unreadable();
}

std::string read_argument_file(const std::string& path) {
  Buffer buffer;
  const Result<Bytes> bytes = read_input(path, buffer);
  if (!bytes) throw std::runtime_error(path + ": " + message_of(bytes.error()));
  if (as_text(*bytes).contains('\0')) {
    throw UsageError(path +
                     " should list files or arguments as UTF-8 text, but has zero bytes: it is "
                     "binary, or UTF-16");
  }
  return std::string(as_text(*bytes));
}

Inspection inspect_input(const std::string& path, Buffer& buffer, const ExamineOptions& options) {
  Result<Bytes> bytes = read_input(path, buffer);
  return bytes ? inspect(path, *bytes, options)
               : Inspection(not_examined(path, 0, std::move(bytes.error())));
}

std::string read_start(const std::string& path, uint64_t size) {
  if (const auto* const file = unpacked_files().find(path)) {
    Buffer buffer;
    return std::string(as_text(read_unpacked(*file, {0, size}, buffer).value_or(Bytes())));
  }
  std::string start(static_cast<size_t>(size), '\0');
  const int descriptor = open(path.c_str(), O_RDONLY);
  if (descriptor < 0) return "";
  start.resize(std::max<ssize_t>(read(descriptor, start.data(), start.size()), 0));
  close(descriptor);
  return start;
}

std::string read_looked_at(const std::string& path) {
  return read_start(path, std::min(status_of(path).size, kLookedAtBytes));
}

}  // namespace proflens::cli
