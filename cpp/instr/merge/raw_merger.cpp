#include "instr/merge/raw_merger.hpp"

#include <utility>

#include "instr/catalogue/reasons.hpp"
#include "instr/formats/raw/counters.hpp"
#include "instr/formats/raw/reader.hpp"
#include "instr/formats/raw/walk.hpp"

namespace proflens {
namespace {

/// Builds that differ in one function's hash share a fingerprint. Each costs later files a
/// comparison, so only a few are remembered.
constexpr size_t kMostLookalikes = 8;

std::vector<RecordId> records_of(std::span<const KnownProgram* const> programs) {
  std::vector<RecordId> records;
  for (const KnownProgram* program : programs)
    records.insert(records.end(), program->records().begin(), program->records().end());
  return records;
}

}  // namespace

Result<> RawMerger::identify(Pending& pending, const Decode& decode) const {
  const raw::Part& part = pending.run.part;
  const auto [first, last] = programs_.equal_range(KnownProgram::fingerprint(part));
  for (auto candidate = first; candidate != last; ++candidate) {
    if (auto relocation = candidate->second->recognise(part)) {
      pending.program = candidate->second.get();
      pending.run.relocation = *std::move(relocation);
      return {};
    }
  }
  pending.fresh = std::make_unique<KnownProgram>(part, TRY(decode(part)), store_.names(), threads_);
  pending.program = pending.fresh.get();
  return {};
}

Result<RawMerger::CheckedFile> RawMerger::check(Bytes file, const Signature& signature,
                                                ReadContext& context, bool is_last) {
  if (cached_bytes_ > cache_bytes_) flush();
  remember_ = !is_last && cache_bytes_ > 0;
  names_.remember_blocks(remember_);
  return check_parts(file, signature, context,
                     [&](const raw::Part& part) { return raw::read_program(part, names_); });
}

Result<RawMerger::CheckedFile> RawMerger::check_known(Bytes file, const Signature& signature,
                                                      ReadContext& context) const {
  // No name can be looked up here, and the failure is not shown: `check` comes next.
  return check_parts(file, signature, context,
                     [](const raw::Part&) { return fail(Diagnostic(InstrReason::UnnamedRecord)); });
}

Result<RawMerger::CheckedFile> RawMerger::check_parts(Bytes file, const Signature& signature,
                                                      ReadContext& context,
                                                      const Decode& decode) const {
  CheckedFile checked;
  InputMetadata& contents = checked.contents;
  raw::TraceBuilder trace;
  contents.identity.emplace();
  const auto program_of = [&](const raw::Part& part) -> Result<const raw::Program*> {
    Pending& pending = checked.parts.emplace_back(CheckedRun{part});
    TRY(identify(pending, decode));
    return &pending.program->program();
  };
  const auto check_run = [&](const raw::Part& part,
                             const raw::Program& program) -> Result<uint64_t> {
    CheckedRun& run = checked.parts.back().run;
    TRY(raw::read_value_data(part, program, store_.names(), context.findings, run.values));
    run.scan = raw::scan_counters(part, program, store_.names(), context.findings);

    contents.functions += program.names.size();
    contents.total_count = saturating_add(contents.total_count, run.scan.total);
    contents.has_uniformity |= part.header[raw::NumUniformCounters] > 0;
    if (!program.names.empty()) {
      const KnownProgram& known = *checked.parts.back().program;
      contents.profiles.push_back(
          {part.flags, part.version(), program.has_bitmaps(), known.hashes()});
      contents.identity->add(known.identity());
    }
    if (part.has(flags::kTemporal)) {
      const raw::Records records(part);
      const raw::Counters counters(part, records);
      for (size_t index = 0; index < records.size(); ++index) trace.add(counters, records[index]);
    }
    return run.values.end;
  };
  TRY(raw::walk_parts(file, signature, context, contents.binary_ids, {program_of, check_run}));

  contents.flags = raw::flags_of(context.info);
  if (auto calls = trace.finish()) {
    contents.traces.push_back(*std::move(calls));
    contents.trace_stream_size = 1;
  }
  return checked;
}

void RawMerger::add(std::vector<Pending> parts, InputId input, uint64_t weight,
                    std::set<NameId>& vtable_names) {
  std::vector<const KnownProgram*> programs;
  bool all_are_kept = true;
  for (Pending& pending : parts) {
    programs.push_back(pending.program);
    if (pending.fresh) {
      all_are_kept &= add_fresh(pending, weight);
    } else {
      pending.program->add_further(pending.run, weight, store_);
      ++recognised_runs_;
    }
  }
  const auto noted = noted_files_.find(programs);
  if (noted != noted_files_.end() && noted->second.first_input < input) {
    ++noted->second.uncounted_inputs;
    return;
  }
  for (const KnownProgram* known : programs) {
    const raw::Program& program = known->program();
    vtable_names.insert(program.vtable_names.begin(), program.vtable_names.end());
    for (size_t unit = 0; unit < program.unit_starts.size(); ++unit)
      store_.units().add(program.of_unit<RecordId>(known->records(), unit), known->version(),
                         input);
  }
  store_.note_input(input, records_of(programs));
  if (all_are_kept) noted_files_[std::move(programs)].first_input = input;
}

bool RawMerger::add_fresh(Pending& pending, uint64_t weight) {
  const uint64_t fingerprint = KnownProgram::fingerprint(pending.run.part);
  const bool is_kept = remember_ && programs_.count(fingerprint) < kMostLookalikes;
  pending.fresh->add_first(pending.run, weight, is_kept, store_);
  if (is_kept) {
    cached_bytes_ += pending.fresh->kept_size();
    programs_.emplace(fingerprint, std::move(pending.fresh));
  } else {
    pending.fresh->flush(store_);
  }
  return is_kept;
}

void RawMerger::flush() {
  for (const auto& entry : programs_) entry.second->flush(store_);
  for (const auto& [programs, files] : noted_files_) {
    if (files.uncounted_inputs > 0)
      store_.count_inputs(records_of(programs), files.uncounted_inputs);
  }
  programs_.clear();
  noted_files_.clear();
  cached_bytes_ = 0;
}

}  // namespace proflens
