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

}  // namespace proflens
