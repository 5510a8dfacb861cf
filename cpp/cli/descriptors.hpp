#pragma once

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>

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

}  // namespace proflens::cli
