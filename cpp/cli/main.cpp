#include <cstdio>
#include <exception>

#include "base/escape.hpp"
#include "cli/abrupt_end.hpp"
#include "cli/arguments.hpp"
#include "cli/descriptors.hpp"

namespace {

int complain(const char* message, proflens::cli::ExitStatus status) {
  std::fprintf(stderr, "error: %s\n", proflens::escaped(message).c_str());
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  using namespace proflens::cli;
  occupy_closed_streams();
  prepare_for_abrupt_ends();
  try {
    return run_command_line({argv + 1, argv + argc});
  } catch (const UsageError& error) {
    return complain(error.what(), WrongUsage);
  } catch (const std::exception& error) {
    return complain(error.what(), Fault);
  }
}
