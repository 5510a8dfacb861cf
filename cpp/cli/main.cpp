#include <cstdio>
#include <exception>
#include <string_view>

#include "base/escape.hpp"
#include "cli/abrupt_end.hpp"
#include "cli/arguments.hpp"
#include "cli/descriptors.hpp"

namespace {

int complain(const char* message, proflens::cli::ExitStatus status) {
  std::fprintf(stderr, "error: %s\n", proflens::escaped(message).c_str());
  return status;
}

/// One executable is both commands, and may also be linked to as llvm-cov.
bool is_called_as_cov(std::string_view path) {
  return path.substr(path.rfind('/') + 1).contains("-cov");
}

}  // namespace

int main(int argc, char** argv) {
  using namespace proflens::cli;
  occupy_closed_streams();
  prepare_for_abrupt_ends();
  try {
    const auto run = is_called_as_cov(argv[0]) ? run_cov_command_line : run_command_line;
    return run({argv + 1, argv + argc});
  } catch (const ReaderLeft&) {
    return ClosedPipe;
  } catch (const UsageError& error) {
    return complain(error.what(), WrongUsage);
  } catch (const std::exception& error) {
    return complain(error.what(), Fault);
  }
}
