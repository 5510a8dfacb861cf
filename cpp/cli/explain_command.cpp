#include "base/diagnostics/printer.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/suggestion.hpp"

namespace proflens::cli {

ExitStatus ExplainCommand::run() const {
  Output out("-");
  if (code.empty()) {
    write_code_list(out.sink());
  } else {
    write_explanation(code_named(code), out.sink());
  }
  out.commit();
  return Fine;
}

}  // namespace proflens::cli
