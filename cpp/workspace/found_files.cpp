#include "workspace/found_files.hpp"

#include <tuple>

#include "base/bytes/zlib.hpp"
#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/limits.hpp"
#include "base/diagnostics/name_samples.hpp"
#include "input/reasons.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/doctor/diagnosis.hpp"
#include "instr/formats/text/reader.hpp"

namespace proflens {
namespace {

enum class Content { Profile, Program, Other };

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
  // Other encodings and archives are wrapped too, but no profile was seen in them.
  if (code == Code::Wrapped || diagnosis.cause.reason == InstrReason::EncodedAsUtf16) {
    const Bytes inner = as_bytes(diagnosis.original ? *diagnosis.original : std::string_view());
    return find_magic(inner, 0) < inner.size() || text::has_marks_of_profile(inner) ||
           begins_with_record(inner);
  }
  return code == Code::TextModeDamage || code == Code::StrayBytes ||
         code == Code::ConcurrentWriters;
}

Content content_of(Bytes start, uint64_t layers = 0) {
  if (signature_of(start)) return Content::Profile;
  if (is_gzip(start) && layers < limits::kArchiveNesting) {
    Buffer inflated;
    std::ignore = gunzip(start, kLookedAtBytes, inflated);
    return content_of(inflated.bytes(), layers + 1);
  }
  const Reading reading = read_strictly(start);
  if (reading.info.format == Format::Text &&
      (text::has_marks_of_profile(start) || begins_with_record(start))) {
    return Content::Profile;
  }
  const auto diagnosis = reading.fault ? diagnose(reading) : std::nullopt;
  if (diagnosis && diagnosis->cause.reason == OtherFileReason::Program) return Content::Program;
  return diagnosis && is_damaged_profile(*diagnosis) ? Content::Profile : Content::Other;
}

}  // namespace

bool has_profile_extension(std::string_view path) {
  return path.ends_with(".profraw") || path.ends_with(".profdata") || path.ends_with(".proftext");
}

bool is_set_aside(std::string_view path, Bytes start) {
  if (has_profile_extension(path)) return false;
  const Content content = content_of(start);
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return content == Content::Program ||
         (content == Content::Other && !name.contains(".prof") && !name.contains(".afdo"));
}

std::optional<Diagnostic> describe_set_aside(std::span<const SetAsideFile> files, bool has_inputs) {
  if (files.empty() && has_inputs) return std::nullopt;
  Diagnostic finding(has_inputs ? FileReason::FilesSetAside : FileReason::NoProfileFound);
  if (files.empty()) return finding;
  NameSamples names;
  for (const SetAsideFile& file : files) names.add(file.name);
  return std::move(finding)
      .with("count", names.count)
      .with_private("files", std::move(names.first));
}

}  // namespace proflens
