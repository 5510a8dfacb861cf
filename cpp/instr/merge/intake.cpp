#include "instr/merge/intake.hpp"

#include <algorithm>
#include <utility>

#include "base/bytes/zlib.hpp"
#include "input/kinds.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/doctor/diagnosis.hpp"
#include "instr/formats/read.hpp"
#include "instr/merge/counts_digest.hpp"

namespace proflens {

void Intake::add(const MergeInput& input, Bytes file) {
  LedgerEntry entry{input.id, std::string(input.name), file.size(), input.weight};
  Buffer inflated;
  auto content = unwrap(file, inflated);
  entry.outcome.info.gzipped = is_gzip(file);
  if (content && try_add_raw(entry, *content, input.is_last)) return;
  // All else goes by way of a Profile, and so does a bad raw file, to get its whole diagnosis.
  Examination examined =
      content ? examine(input.name, *content,
                        {.check_health = false, .record_source = options_.record_source})
              : examine_broken_gzip(std::move(content.error()), inflated.bytes());
  examined.info.gzipped = entry.outcome.info.gzipped;
  const std::unique_lock alone(programs_lock_);
  add_examined(std::move(entry), std::move(examined));
}

void Intake::reject(const MergeInput& input, uint64_t size, Diagnostic why, FileInfo info) {
  LedgerEntry rejected{input.id, std::string(input.name), size, input.weight};
  rejected.outcome.info = std::move(info);
  rejected.outcome.findings.add(std::move(why));
  const std::unique_lock alone(programs_lock_);
  ledger_.enter(std::move(rejected));
}

void Intake::leave_out(const MergeInput& input, uint64_t size) {
  LedgerEntry repeated{input.id, std::string(input.name), size, input.weight};
  repeated.outcome.status = InputStatus::Repeated;
  const std::unique_lock alone(programs_lock_);
  ledger_.enter(std::move(repeated));
}

bool Intake::try_add_raw(const LedgerEntry& input, Bytes file, bool is_last) {
  const auto signature = signature_of(file);
  if (!signature || signature->format != Format::Raw) return false;
  ReadContext context{.record_source = options_.record_source, .info = input.outcome.info};
  context.info.format = Format::Raw;
  context.info.signature = signature;
  const bool cache_programs = !is_last && options_.program_cache_bytes > 0;
  {
    const std::shared_lock shared(programs_lock_);
    auto checked = check_raw_file_if_cached(file, context, sums_.cache(), sums_.names());
    if (!checked) return false;
    if (std::optional<CheckedFile>& hit = *checked; hit)
      return try_add_checked(input, *std::move(hit), file.size(), cache_programs);
  }
  const std::unique_lock alone(programs_lock_);
  sums_.flush_cache_if_full();
  name_reader_.remember_blocks(cache_programs);
  auto checked = check_raw_file(file, std::move(context), sums_.cache(), name_reader_, threads_);
  return checked && try_add_checked(input, *std::move(checked), file.size(), cache_programs);
}

bool Intake::try_add_checked(LedgerEntry input, CheckedFile file, uint64_t size,
                             bool cache_programs) {
  if (file.findings.reaches(Severity::Error) || has_suspicious_end(file.info, size)) return false;
  input.outcome.info = std::move(file.info);
  input.outcome.findings = std::move(file.findings);
  if (options_.digests_inputs) {
    for (const CheckedPart& part : file.parts)
      file.metadata.counts_digest += digest_of_counts(part.run.part);
  }
  const std::scoped_lock adding(sums_lock_);
  if (admit(input, std::move(file.metadata)))
    sums_.add_raw(std::move(file.parts), input.id, input.weight, cache_programs);
  ledger_.enter(std::move(input));
  return true;
}

void Intake::add_examined(LedgerEntry input, Examination file) {
  InputOutcome& outcome = input.outcome;
  outcome.info = file.info;
  if (file.findings.has(Code::EmptyRawProfile) && !file.findings.reaches(Severity::Error)) {
    outcome.status = InputStatus::Empty;
    return ledger_.enter(std::move(input));
  }
  outcome.findings = std::move(file.findings);
  if (options_.salvage && file.salvage) {
    sums_.store().add_names(file.salvage->profile.names);
    file.salvage->take_names_from(sums_.names());
    if (!file.salvage->unnamed.empty()) {
      return waiting_for_names_.push_back({std::move(input), *std::move(file.salvage)});
    }
    add_salvaged(input, *file.salvage);
  } else if (file.profile && !outcome.findings.reaches(Severity::Error)) {
    add_profile(input, *file.profile);
  } else if (file.salvage) {
    outcome.findings.add(file.salvage->prospect());
  }
  ledger_.enter(std::move(input));
}

void Intake::add_salvaged(LedgerEntry& input, Salvage& salvage) {
  InputOutcome& outcome = input.outcome;
  Diagnostic conclusion = salvage.conclude();
  if (salvage.recovered() > 0) {
    outcome.findings = outcome.findings.rewritten([](Diagnostic cause) {
      cause.severity = std::min(cause.severity, Severity::Warning);
      return cause;
    });
    add_profile(input, salvage.profile);
    if (!outcome.went_in()) return;
    outcome.status = InputStatus::Salvaged;
  }
  outcome.findings.add(std::move(conclusion));
}

void Intake::add_profile(LedgerEntry& input, const Profile& profile) {
  InputMetadata metadata = metadata_of(profile, input.outcome.info);
  if (options_.digests_inputs) metadata.counts_digest = digest_of_counts(profile);
  if (admit(input, std::move(metadata))) sums_.add_profile(profile, input.id, input.weight);
}

bool Intake::admit(LedgerEntry& input, InputMetadata metadata) {
  const auto judge = [&](bool is_present, bool is_dropped, const char* what, const char* flag) {
    if (!is_present) return;
    input.outcome.findings.add(
        Diagnostic(is_dropped ? InstrReason::UnmergeableDataDropped : InstrReason::UnmergeableData)
            .with("what", what)
            .with("flag", flag));
  };
  // If it is kept, the caller carries it into the output.
  if (options_.drop_memprof)
    judge(std::exchange(metadata.has_memprof, false), true, "MemProf data", "--drop-memprof");
  judge(metadata.has_uniformity, options_.drop_uniformity, "GPU uniformity data",
        "--drop-uniformity");
  if (input.outcome.findings.reaches(Severity::Error)) return false;

  sums_.traces().add(std::exchange(metadata.traces, {}), metadata.trace_stream_size, input.weight);
  input.outcome.metadata = std::move(metadata);
  input.outcome.status = InputStatus::Merged;
  return true;
}

bool Intake::lacks_names() {
  bool lacks = false;
  for (auto& [input, salvage] : waiting_for_names_) {
    salvage.take_names_from(sums_.names());
    lacks |= !salvage.unnamed.empty();
  }
  return lacks;
}

Result<> Intake::borrow_names(Bytes file) {
  const Examination other = examine("", file, {.empty_is_error = true, .check_health = false});
  if (!other.profile && !other.salvage) return fail(Diagnostic(*other.findings.first_error()));
  sums_.store().add_names(other.profile ? other.profile->names : other.salvage->profile.names);
  return {};
}

void Intake::absorb(Intake& other) {
  ledger_.absorb(other.ledger_);
  waiting_for_names_.splice(waiting_for_names_.end(), other.waiting_for_names_);
}

InputAccounts Intake::finish() {
  for (auto& [input, salvage] : std::exchange(waiting_for_names_, {})) {
    salvage.take_names_from(sums_.names());
    add_salvaged(input, salvage);
    ledger_.enter(std::move(input));
  }
  return ledger_.in_order();
}

}  // namespace proflens
