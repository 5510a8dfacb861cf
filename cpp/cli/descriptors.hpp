#pragma once

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

#include "base/bytes/bytes.hpp"

namespace proflens::cli {

/// A file that is opened later would take the number of a closed standard stream, and get what is
/// meant for that. So a stand-in takes it, opened the wrong way round so that its use still fails.
inline void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

/// After a failed read or write: whether to try again. A parent such as Node can leave a pipe
/// non-blocking, and then this waits until it is ready for `event`.
inline bool should_retry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd watched{descriptor, event, 0};
  poll(&watched, 1, -1);
  return true;
}

/// Closes what it holds. It holds nothing if `open` failed.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  void reset(int number = -1) {
    if (number_ >= 0) close(number_);
    number_ = number;
  }
  explicit operator bool() const { return number_ >= 0; }
  int operator*() const { return number_; }

 private:
  int number_;
};

/// After a failure, errno says why.
inline bool write_all(int descriptor, Bytes bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && !should_retry(descriptor, POLLOUT)) return false;
    if (written > 0) bytes = bytes.subspan(written);
  }
  return true;
}

[[noreturn]] inline void fail_to_write(const std::string& name, int error = errno) {
  throw std::system_error(error, std::generic_category(), "cannot write " + name);
}

}  // namespace proflens::cli
