#include "doctor/examination.hpp"

#include <utility>

#include "formats/read.hpp"

namespace proflens {

Examination examine(std::string_view name, Bytes file, const ExamineOptions& options) {
  ReadContext context{.reader = options.reader};
  Buffer inflated;
  std::optional<Profile> profile(std::in_place);
  Result<> outcome = unwrap(file, inflated, context.info).and_then([&](Bytes content) {
    return read_profile(content, context, *profile);
  });

  if (!outcome) {
    profile.reset();
    Diagnostic& fault = outcome.error();
    if (fault.reason == Reason::EmptyFile &&
        (options.empty_is_error || name.ends_with(".profdata"))) {
      fault.severity = Severity::Error;
    }
    context.findings.add(std::move(fault));
  } else if (profile->functions.empty() && !profile->memprof) {
    context.findings.add(Diagnostic(Reason::NoFunctions));
  }
  return {std::string(name), file.size(), std::move(context.info), std::move(context.findings),
          std::move(profile)};
}

Examination not_examined(std::string_view name, uint64_t size, Diagnostic why) {
  Examination examination{std::string(name), size};
  examination.findings.add(std::move(why));
  return examination;
}

}  // namespace proflens
