#include "workspace/check.hpp"

#include <utility>

namespace proflens {

Check::Check(const CheckOptions& options)
    : options_(options),
      together_(options.are_several, options.record_source),
      collector_(options.consumer) {}

void Check::add_programs(Measurement measurement) {
  for (const InputAccount& input : std::exchange(measurement.account.inputs, {})) {
    const Diagnostic* const error = input.outcome->findings.first_error();
    if (error != nullptr && error->code() == Code::WrongProgram)
      foreign_.emplace(input.name, *error);
  }
  // The check across the profiles finds these itself.
  measurement.account.findings = {};
  measurement.coverage.reset();
  options_.severities.apply(measurement);
  measurement_ = std::move(measurement);
}

Inspection Check::examine(std::string_view name, Bytes bytes) {
  return inspect(name, bytes,
                 {.consumer = options_.consumer,
                  .is_among_others = options_.are_several,
                  .record_source = options_.record_source,
                  .name_cache = options_.are_several ? &names_ : nullptr});
}

Inspection Check::add(Inspection file, Bytes bytes) {
  if (const auto found = foreign_.find(file.name); found != foreign_.end())
    file.findings.add(found->second);
  // The dry run of the merge can find nothing in one profile.
  if (options_.are_several || file.info.parts.size() > 1) together_.add(file, bytes);
  return count(std::move(file), bytes);
}

Inspection Check::reject(std::string_view name, uint64_t size, Diagnostic why) {
  return count(not_examined(name, size, std::move(why)), {});
}

Inspection Check::count(Inspection file, Bytes bytes) {
  options_.severities.apply(file.findings);
  if (options_.wants_link) collector_.add(file, bytes);
  ++files_;
  if (file.findings.reaches(Severity::Error)) {
    ++with_errors_;
  } else if (file.findings.reaches(Severity::Warning)) {
    ++with_warnings_;
  }
  return file;
}

void Check::conclude(std::vector<SetAsideFile> set_aside) {
  set_aside_ = std::move(set_aside);
  findings_ = together_.finish();
  if (auto found = describe_set_aside(set_aside_, files_ > 0)) findings_.add(*std::move(found));
  findings_.add_all(measurement_.findings.rewritten([](Diagnostic found) {
    return found.severity == Severity::Note ? std::nullopt : std::optional(std::move(found));
  }));
  options_.severities.apply(findings_);
  Findings for_link = findings_;
  for (const Findings& own : measurement_.program_findings) for_link.add_all(own);
  collector_.add_together(for_link);
}

bool Check::passed(bool is_strict) const {
  const Severity least = is_strict ? Severity::Warning : Severity::Error;
  return with_errors_ == 0 && (!is_strict || with_warnings_ == 0) && !findings_.reaches(least) &&
         !measurement_.reaches(least);
}

}  // namespace proflens
