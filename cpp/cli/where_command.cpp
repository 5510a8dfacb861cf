#include "cli/where_command.hpp"

#include <utility>

#include "base/json/writer.hpp"
#include "cli/output.hpp"
#include "paths/locate.hpp"
#include "paths/report.hpp"

namespace proflens::cli {

ExitStatus WhereCommand::run() const {
  if (flags.empty() && !question.gcda) {
    throw UsageError(
        "give either the compiler's flags, as in --flag=-fprofile-generate, or --gcda PATH");
  }
  paths::Question whole = question;
  // One word goes on with the command before it, and several may be a command of their own.
  for (const std::string& flag : flags) whole.flags += (flag.contains(' ') ? "\n" : " ") + flag;
  for (const std::string& variable : variables) {
    const size_t equals = variable.find('=');
    if (equals == 0 || equals == variable.npos) {
      throw UsageError("--env: \"" + variable + "\" is not of the form NAME=VALUE");
    }
    whole.environment[variable.substr(0, equals)] = variable.substr(equals + 1);
  }

  const paths::Answer answer = paths::locate_profile(std::move(whole));
  Output out("-");
  if (json) {
    json::write_document(where_json(answer), out.sink());
  } else {
    write_where(answer, out.sink(), out.wants_colour());
  }
  out.commit();
  return answer.path ? Fine : Fault;
}

}  // namespace proflens::cli
