#pragma once

#include <gtest/gtest.h>

#include <map>
#include <set>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/transport_reasons.hpp"
#include "input/reasons.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/doctor/examination.hpp"
#include "paths/reasons.hpp"

namespace proflens {

// For GoogleTest's messages.
inline std::ostream& operator<<(std::ostream& out, ByteRange range) {
  return out << range.length << " bytes at " << range.offset;
}

}  // namespace proflens

namespace proflens::testing {

using Where = std::source_location;
/// Facts as text. A private one has a "*" before its name.
using Facts = std::map<std::string, std::string>;
using Ids = std::vector<std::string_view>;

/// Examines a copy that has no byte to spare, so that AddressSanitizer sees a read past its end.
/// `llvm` names the consumer, if there is one.
Examination examine_bytes(std::string_view bytes, std::string_view llvm = "");

/// The ids of the reasons, in the order in which they are reported.
Ids reasons_of(const Findings& findings);
inline Ids reasons_of(const Examination& file) { return reasons_of(file.findings); }

/// The profile as `dump` gives it, after checking that the file has one and exactly these reasons.
std::string content_of(const Examination& file, const Ids& reasons = {},
                       Where where = Where::current());

/// Checks that every slot of the message and the advice is filled, with and without private facts.
void expect_well_worded(const Diagnostic& diagnostic);

/// Further checks on a diagnostic that `expect_reason` found.
class Found {
 public:
  Found(Diagnostic found, Where where) : diagnostic(std::move(found)), where_(where) {}

  const Found& at(SectionId section, ByteRange range) const;
  const Found& at_line(uint64_t line) const;
  /// These and no others.
  const Found& with_facts(const Facts& facts) const;
  const Found& with_severity(Severity severity) const;
  const Found& known_to_llvm_as(std::string_view llvm_error) const;
  /// Some piece of advice contains this text.
  const Found& advising(std::string_view text) const;

  Diagnostic diagnostic;

 private:
  Where where_;
};

/// Checks that there is a diagnostic with this reason and this very message, and that it is well
/// worded. A run of all tests fails if a reason of the catalogue never passes through here.
Found expect_reason(const Findings& findings, Reason reason, std::string_view message,
                    Where where = Where::current());
Found expect_reason(const Examination& file, Reason reason, std::string_view message,
                    Where where = Where::current());

/// The same for the error that stops a read of these bytes, which must give no profile.
Found expect_fault(std::string_view bytes, Reason reason, std::string_view message,
                   Where where = Where::current());

/// The first diagnostic that was checked for each.
const std::map<Reason, Diagnostic>& triggered_reasons();

}  // namespace proflens::testing
