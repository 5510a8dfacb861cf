#include "instr/doctor/examination.hpp"

#include <utility>

#include "base/bytes/zlib.hpp"
#include "base/diagnostics/file_reasons.hpp"
#include "input/kinds.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/doctor/causes/causes.hpp"
#include "instr/doctor/diagnosis.hpp"
#include "instr/doctor/health.hpp"
#include "instr/doctor/refusal.hpp"
#include "instr/doctor/salvage/formats.hpp"
#include "instr/formats/read.hpp"

namespace proflens {
namespace {

/// An encoding, converted line endings and log lines are as far as damage is taken to stack.
constexpr int kMostRepairs = 3;

std::optional<Salvage> salvage_intact(const Reading& reading, const IntactBytes& intact,
                                      bool is_cut = false) {
  Salvage salvage;
  uint64_t covered = 0;
  for (const ByteRange piece : intact.pieces) {
    const Trusted file{slice(reading.content, {0, piece.end()}), intact.holes,
                       is_cut || piece.end() < reading.content.size()};
    if (reading.info.format == Format::Raw) salvage_raw(file, piece.offset, salvage);
    if (reading.info.format == Format::Indexed) salvage_indexed(file, salvage);
    if (reading.info.format == Format::Text) salvage_text(file, salvage);
    covered += piece.length;
  }
  if (salvage.profile.functions.empty()) return std::nullopt;
  // A further header among the bytes that were given up is of a run that is lost whole.
  salvage.may_have_lost_more |= find_magic(reading.content, covered) < reading.content.size();
  return salvage;
}

IntactBytes everything_in(Bytes content) { return {.pieces = {{0, content.size()}}}; }

/// Once the cause is known, the reader's other complaints are its symptoms.
Findings verdicts_on_version(const Findings& findings) {
  return findings.rewritten([](Diagnostic diagnostic) {
    return is_about_the_consumer(diagnostic.code()) ? std::optional(std::move(diagnostic))
                                                    : std::nullopt;
  });
}

Examination examine_content(std::string_view name, Bytes content, const ExamineOptions& options,
                            int repairs);

Examination examine_original(const Diagnosis& diagnosis, const ExamineOptions& options,
                             int repairs) {
  const ExamineOptions plain{.consumer = options.consumer, .check_health = false};
  Examination file = examine_content("", as_bytes(*diagnosis.original), plain, repairs + 1);
  if (file.profile && !file.salvage && !file.profile->functions.empty()) {
    file.salvage = Salvage{*std::move(file.profile)};
  }
  file.profile.reset();
  // Their offsets are those of the repaired bytes.
  file.findings = verdicts_on_version(file.findings).rewritten([](Diagnostic diagnostic) {
    diagnostic.range.reset();
    return diagnostic;
  });
  return file;
}

Examination examine_diagnosed(const Reading& reading, Diagnosis diagnosis,
                              const ExamineOptions& options, int repairs) {
  Examination file;
  const Code code = diagnosis.cause.code();
  if (diagnosis.original && repairs < kMostRepairs) {
    file = examine_original(diagnosis, options, repairs);
  } else if (reading.info.signature && code != Code::TextModeDamage) {
    file = {.info = reading.info, .findings = verdicts_on_version(reading.findings)};
  } else if (reading.info.signature || code == Code::ZeroedData) {
    file.info.format = reading.info.format;
  }
  if (!diagnosis.original) file.salvage = salvage_intact(reading, diagnosis.intact);
  file.findings.add(std::move(diagnosis.cause));
  return file;
}

Examination examine_content(std::string_view name, Bytes content, const ExamineOptions& options,
                            int repairs) {
  if (auto other = why_not_a_profile(content)) return not_examined("", 0, *std::move(other));
  Reading reading =
      read_strictly(content, options.consumer, options.record_source, options.name_cache);
  if (!reading.is_sound() || has_suspicious_end(reading.info, content.size())) {
    if (auto diagnosis = diagnose(reading)) {
      return examine_diagnosed(reading, *std::move(diagnosis), options, repairs);
    }
  }
  std::optional<Salvage> salvage;
  if (reading.is_damaged()) {
    const uint64_t end =
        reading.stopped_by(FileReason::Truncated) ? causes::trusted_end(content) : content.size();
    salvage = salvage_intact(reading, everything_in(slice(content, {0, end})));
  }
  if (reading.fault) {
    if (reading.stopped_by(FileReason::EmptyFile)) {
      const bool is_merged = name.ends_with(".profdata");
      if (is_merged) reading.fault = Diagnostic(*reading.fault).with("extension", ".profdata");
      if (is_merged || options.empty_is_error) reading.fault->severity = Severity::Error;
    }
    reading.findings.add(*std::move(reading.fault));
  } else if (reading.profile->functions.empty() && !reading.profile->memprof) {
    const bool is_one_run = options.is_among_others && reading.info.format == Format::Raw;
    reading.findings.add(is_one_run ? Diagnostic(InstrReason::EmptyProgram)
                                    : Diagnostic(FileReason::NoFunctions));
  } else if (options.check_health) {
    check_health(name, options.is_among_others, reading);
  }
  return {.info = std::move(reading.info),
          .findings = std::move(reading.findings),
          .profile = std::move(reading.profile),
          .salvage = std::move(salvage)};
}

}  // namespace

// A cut stream is right as far as it goes. After any other fault, no byte can be vouched for.
Examination examine_broken_gzip(Diagnostic fault, Bytes inflated) {
  Examination file;
  if (fault.reason == FileReason::GzipTruncated) {
    const Reading reading = read_strictly(inflated);
    file.info = reading.info;
    file.salvage = salvage_intact(reading, everything_in(inflated), true);
  }
  file.findings.add(std::move(fault));
  return file;
}

Examination examine(std::string_view name, Bytes file, const ExamineOptions& options) {
  Buffer inflated;
  Result<Bytes> content = unwrap(file, inflated);
  Examination examination = content
                                ? examine_content(name, *content, options, 0)
                                : examine_broken_gzip(std::move(content.error()), inflated.bytes());
  examination.name = name;
  examination.size = file.size();
  examination.info.gzipped = is_gzip(file);
  examination.info.has_refused_layout = content && has_refused_layout(examination, *content);
  if (content && options.consumer != nullptr) {
    if (auto refusal = refusal_by(*options.consumer, examination, *content))
      examination.findings.add(*std::move(refusal));
  }
  if (content && is_gzip(file)) examination.inflated = std::move(inflated);
  return examination;
}

Examination not_examined(std::string_view name, uint64_t size, Diagnostic why) {
  Examination examination{std::string(name), size};
  examination.findings.add(std::move(why));
  return examination;
}

}  // namespace proflens
