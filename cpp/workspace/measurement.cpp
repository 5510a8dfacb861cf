#include "workspace/measurement.hpp"

#include <algorithm>

namespace proflens {

bool Measurement::reaches(Severity severity) const {
  const auto does = [&](const Findings& some) { return some.reaches(severity); };
  return does(findings) || does(account.findings) || std::ranges::any_of(program_findings, does) ||
         std::ranges::any_of(account.inputs, [&](const InputAccount& input) {
           return does(input.outcome->findings);
         });
}

uint64_t Measurement::functions_left_out() const {
  const auto is_of_one = [](Code code) {
    return code == Code::StaleFunction || code == Code::Malformed;
  };
  uint64_t count = 0;
  for (const Findings& own : program_findings) {
    count += std::ranges::count_if(own.kept(), [&](const Diagnostic& found) {
      return found.severity == Severity::Warning && is_of_one(found.code());
    });
    for (const auto& [code, more] : own.omitted()) count += is_of_one(code) ? more : 0;
  }
  return count;
}

}  // namespace proflens
