#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include "cli/arguments.hpp"
#include "report/escape.hpp"

namespace {

int complain(const char* message, proflens::cli::ExitStatus status) {
  std::fprintf(stderr, "error: %s\n", proflens::escaped(message).c_str());
  return status;
}

/// The core is built without exceptions, so it cannot unwind from a failed allocation.
[[noreturn]] void out_of_memory() {
  std::fputs("error[out-of-memory]: memory ran out\n", stderr);
  std::_Exit(proflens::cli::Fault);
}

}  // namespace

int main(int argc, char** argv) {
  using namespace proflens::cli;
  std::set_new_handler(out_of_memory);
  std::signal(SIGXFSZ, SIG_IGN);  // A size limit then fails the write, like a full disk.
  try {
    return run_command_line({argv + 1, argv + argc});
  } catch (const UsageError& error) {
    return complain(error.what(), WrongUsage);
  } catch (const std::exception& error) {
    return complain(error.what(), Fault);
  }
}
