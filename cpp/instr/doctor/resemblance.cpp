#include "instr/doctor/resemblance.hpp"

#include "input/found_files.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/doctor/diagnosis.hpp"
#include "instr/formats/text/reader.hpp"

namespace proflens {
namespace {

/// A name, and under it a hash, a number of counters and just so many counters: more than a log or
/// a list of numbers is likely to be.
bool begins_with_record(Bytes text) {
  text::Lines lines(text);
  const auto take_number = [&] { return text::parse_number(lines.take().text, text::Base::Any); };
  if (take_number() || !take_number()) return false;
  uint64_t counters = take_number().value_or(0);
  if (counters == 0) return false;
  for (; counters > 0; --counters) {
    if (lines.at_end()) return text.size() >= kLookedAtBytes;
    if (!take_number()) return false;
  }
  // Another number can only be that of the kinds of values.
  return take_number().value_or(0) <= kValueKinds.size();
}

bool is_damaged_profile(const Diagnosis& diagnosis) {
  const Code code = diagnosis.cause.code();
  // Other encodings are wrapped too, but no profile was seen in them.
  if (code == Code::Wrapped || diagnosis.cause.reason == InstrReason::EncodedAsUtf16) {
    const Bytes inner = as_bytes(diagnosis.original ? *diagnosis.original : std::string_view());
    return find_magic(inner, 0) < inner.size() || text::has_marks_of_profile(inner) ||
           begins_with_record(inner);
  }
  return code == Code::TextModeDamage || code == Code::StrayBytes ||
         code == Code::ConcurrentWriters;
}

}  // namespace

bool may_be_profile(Bytes start) {
  if (signature_of(start)) return true;
  const Reading reading = read_strictly(start);
  if (reading.info.format == Format::Text &&
      (text::has_marks_of_profile(start) || begins_with_record(start))) {
    return true;
  }
  const auto diagnosis = reading.fault ? diagnose(reading) : std::nullopt;
  return diagnosis && is_damaged_profile(*diagnosis);
}

}  // namespace proflens
