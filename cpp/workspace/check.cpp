#include "workspace/check.hpp"

#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "instr/report/json.hpp"

namespace proflens {

Check::Check(const CheckOptions& options, Sink& out)
    : options_(options),
      out_(out),
      terminal_(out, options.colour),
      together_(options.are_several),
      collector_(options.consumer) {
  if (options_.json) out_ << R"({"schema":)" << kJsonSchema << R"(,"files":[)";
}

void Check::add(const Examination& file, Bytes bytes) {
  if (options_.json) {
    out_ << (files_ > 0 ? ",\n" : "\n") << to_text(file_json(file));
  } else {
    terminal_.write_file(file, bytes);
  }
  // The dry run of the merge can find nothing in one profile.
  if (options_.are_several || file.info.parts.size() > 1) together_.add(file, bytes);
  if (options_.site) collector_.add(file, bytes);
  ++files_;
  if (file.findings.reaches(Severity::Error)) {
    ++with_errors_;
  } else if (file.findings.reaches(Severity::Warning)) {
    ++with_warnings_;
  }
}

bool Check::finish(std::span<const SetAsideFile> set_aside) {
  Findings together = together_.finish();
  if (auto found = describe_set_aside(set_aside, files_ > 0)) together.add(*std::move(found));
  collector_.add_together(together);
  const std::string link =
      options_.site ? collector_.link(*options_.site, options_.link_has_names) : "";
  if (options_.json) {
    Json rest{{"set_aside", set_aside_json(set_aside)}};
    add_findings(rest, together);
    if (options_.site) rest["link"] = link;
    out_ << "],\n" << std::string_view(to_text(rest)).substr(1) << "\n";
  } else {
    terminal_.write_findings(together, "");
    out_ << counted(files_, "file") << " checked: " << files_ - with_errors_ - with_warnings_
         << " fine, " << with_warnings_ << " with warnings, " << with_errors_ << " with errors"
         << (files_ == 0                           ? "\n"
             : together.reaches(Severity::Error)   ? "; they cannot be merged\n"
             : together.reaches(Severity::Warning) ? "; together they earn a warning\n"
                                                   : "\n");
    if (options_.site) out_ << escaped(link) << "\n";
  }
  return with_errors_ == 0 && (!options_.strict || with_warnings_ == 0) &&
         !together.reaches(options_.strict ? Severity::Warning : Severity::Error);
}

}  // namespace proflens
