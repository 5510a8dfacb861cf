#include "cli/abrupt_end.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <new>
#include <string_view>
#include <tuple>

#include "cli/commands.hpp"

namespace proflens::cli {
namespace {

#ifdef __EMSCRIPTEN__
constexpr std::string_view kOutOfMemory =
    "error[out-of-memory]: memory ran out: in Node there are 4 GiB at most, so use the native "
    "command line\n";
#else
constexpr std::string_view kOutOfMemory =
    "error[out-of-memory]: memory ran out: free some, or merge with fewer threads (-j)\n";
#endif

/// A merge has its output and its report open together.
std::array<std::atomic<const char*>, 2> unfinished;

/// Safe in a signal handler.
void give_up(std::string_view message) {
  for (const auto& slot : unfinished) {
    if (const char* const path = slot.load()) unlink(path);
  }
  std::ignore = write(STDERR_FILENO, message.data(), message.size());
}

void stop_on(int signal) {
  give_up("error: stopped by a signal: no unfinished file has replaced an old one\n");
  // So that a shell's loop sees the signal too.
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void replace_unfinished(const char* from, const char* to) {
  for (auto& slot : unfinished) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

}  // namespace

void prepare_for_abrupt_ends() {
  std::set_new_handler([] {
    give_up(kOutOfMemory);
    std::_Exit(Fault);
  });
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    // What the parent ignores, as nohup does, stays ignored.
    if (std::signal(signal, stop_on) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  // A size limit and a closed pipe then fail the write, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
}

void remember_unfinished(const char* path) { replace_unfinished(nullptr, path); }

void forget_unfinished(const char* path) { replace_unfinished(path, nullptr); }

}  // namespace proflens::cli
