#include "workspace/check.hpp"

#include "diagnostics/wording.hpp"
#include "report/json.hpp"

namespace proflens {

Check::Check(const CheckOptions& options, Sink& out)
    : options_(options), out_(out), terminal_(out, options.colour) {
  if (options_.json) out_ << R"({"schema":)" << kJsonSchema << R"(,"files":[)";
}

void Check::add(const Examination& file) {
  if (options_.json) {
    out_ << (files_ > 0 ? ",\n" : "\n") << to_text(file_json(file));
  } else {
    terminal_.write_file(file);
  }
  ++files_;
  if (file.findings.reaches(Severity::Error)) {
    ++with_errors_;
  } else if (file.findings.reaches(Severity::Warning)) {
    ++with_warnings_;
  }
}

bool Check::finish() {
  if (options_.json) {
    out_ << "],\n\"diagnostics\":[]}\n";
  } else {
    out_ << counted(files_, "file") << " checked: " << files_ - with_errors_ - with_warnings_
         << " fine, " << with_warnings_ << " with warnings, " << with_errors_ << " with errors\n";
  }
  return with_errors_ == 0 && (!options_.strict || with_warnings_ == 0);
}

}  // namespace proflens
