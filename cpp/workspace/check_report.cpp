#include "workspace/check_report.hpp"

#include <utility>

#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "base/json/writer.hpp"

namespace proflens {
namespace {

void write_tally(const Check& check, Sink& out) {
  const Findings& together = check.findings();
  out << counted(check.files(), "file")
      << " checked: " << check.files() - check.with_errors() - check.with_warnings() << " fine, "
      << check.with_warnings() << " with warnings, " << check.with_errors() << " with errors"
      << (check.files() == 0                    ? "\n"
          : together.reaches(Severity::Error)   ? "; they cannot be merged\n"
          : together.reaches(Severity::Warning) ? "; together they earn a warning\n"
                                                : "\n");
}

}  // namespace

json::CheckConclusion conclusion_json(const Check& check) {
  return {check.set_aside(), {findings_json(check.findings())}};
}

CheckReport::CheckReport(Options options, Sink& out)
    : options_(std::move(options)), out_(out), terminal_(out, options_.colour) {
  if (options_.json) out_ << R"({"schema":)" << json::kSchemaVersion << R"(,"files":[)";
}

void CheckReport::add(const Examination& file, Bytes bytes) {
  if (options_.json) {
    json::Writer(out_ << std::exchange(separator_, ",\n")).write(file_json(file));
  } else {
    terminal_.write_file(file, bytes);
  }
}

void CheckReport::finish(const Check& check) {
  const auto link = options_.site.transform(
      [&](const std::string& site) { return check.link(site, options_.link_has_names); });
  if (options_.json) {
    json::CheckConclusion conclusion = conclusion_json(check);
    conclusion.link = link;
    json::Writer(out_ << "],\n").write_fields(conclusion);
    out_ << "}\n";
  } else {
    terminal_.printer().write_findings(check.findings(), "");
    write_tally(check, out_);
    if (link) out_ << escaped(*link) << "\n";
  }
}

}  // namespace proflens
