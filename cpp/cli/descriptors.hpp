#pragma once

#include <poll.h>

#include <cerrno>

namespace proflens::cli {

/// After a failed read or write: whether to try again. A parent such as Node can leave a pipe
/// non-blocking, and then this waits until it is ready for `event`.
inline bool should_retry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd watched{descriptor, event, 0};
  poll(&watched, 1, -1);
  return true;
}

}  // namespace proflens::cli
