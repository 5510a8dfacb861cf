#include "instr/merge/merger.hpp"

#include <algorithm>
#include <utility>

#include "base/diagnostics/file_reasons.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/doctor/diagnosis.hpp"
#include "instr/formats/compatibility.hpp"
#include "instr/formats/indexed/writer.hpp"
#include "instr/formats/read.hpp"
#include "instr/formats/text/lines.hpp"
#include "instr/formats/text/writer.hpp"
#include "instr/merge/kinds.hpp"
#include "instr/merge/local_names.hpp"
#include "instr/merge/name_filter.hpp"
#include "instr/merge/resolution.hpp"
#include "instr/merge/target.hpp"
#include "instr/merge/verdict.hpp"

namespace proflens {
namespace {

InputMetadata contents_of(const Profile& profile, const FileInfo& info) {
  InputMetadata contents{.functions = profile.functions.size(),
                         .flags = profile.flags,
                         .binary_ids = profile.binary_ids,
                         .traces = profile.traces,
                         .trace_stream_size = profile.trace_stream_size,
                         .has_memprof = profile.memprof.has_value(),
                         .has_uniformity = profile.has_uniformity()};
  for (const Function& function : profile.functions) {
    if (profile.is_pseudo(function)) continue;
    contents.total_count =
        saturating_add(contents.total_count, saturating_sum(profile.counters_of(function)));
  }
  if (contents.functions > 0) {
    const uint32_t version = info.versions.empty() ? 0 : std::ranges::max(info.versions);
    contents.profiles.push_back(
        {profile.flags, version, !profile.bitmaps.empty(), weigh_hashes(profile)});
  }
  return contents;
}

void copy_sections(const InputAccounts& inputs, Profile& profile) {
  std::set<std::string> ids;
  for (const InputAccount& input : inputs) {
    ids.insert(input.outcome->contents.binary_ids.begin(),
               input.outcome->contents.binary_ids.end());
  }
  profile.binary_ids.assign(ids.begin(), ids.end());
  std::ranges::sort(profile.vtable_names, {}, [&](NameId id) { return profile.names.text(id); });
}

}  // namespace

void Merged::write(Sink& out, const Threads& threads) const {
  if (account.output->format == Format::Text) return text::write(profile, out);
  indexed::write(profile, account.output->version, out, threads);
}

Result<> check_options(const MergeOptions& options) {
  if (options.reader != nullptr && options.reader->indexed < kOldestWrittenVersion) {
    const Release& oldest = releases_writing(Format::Indexed, kOldestWrittenVersion)[0];
    return fail(
        Diagnostic(FileReason::InvalidOption)
            .with("option", "release")
            .with_private("text", std::string(options.reader->llvm))
            .with("detail", "proflens writes for LLVM " + std::string(oldest.llvm) + " and later"));
  }
  TRY(NameFilter::compile(options));
  return {};
}

Result<uint64_t> parse_weight(std::string_view text) {
  const auto weight = text::parse_number(text::trimmed(text), text::Base::Decimal);
  if (weight > 0) return *weight;
  return fail(Diagnostic(FileReason::InvalidOption)
                  .with("option", "weight")
                  .with_private("text", excerpt(text))
                  .with("detail", "it must be a whole number from 1 to 18446744073709551615"));
}

Merger::Merger(const MergeOptions& options, const Threads& threads)
    : options_(options), raw_(store_, options.program_cache_bytes, threads), traces_(options) {}

void Merger::reject(const MergeInput& input, uint64_t size, Diagnostic why) {
  LedgerEntry rejected{input.id, std::string(input.name), size, input.weight};
  rejected.outcome.findings.add(std::move(why));
  const std::unique_lock alone(programs_lock_);
  ledger_.enter(std::move(rejected));
}

void Merger::add(const MergeInput& input, Bytes file) {
  LedgerEntry open{input.id, std::string(input.name), file.size(), input.weight};
  Buffer inflated;
  const auto content = unwrap(file, inflated, open.outcome.info);
  if (content && try_raw(open, *content, input.is_last)) return;
  // All else goes by way of a Profile, and so does a bad raw file, to get its whole diagnosis.
  Examination examined = examine(input.name, content.value_or(file), {.check_health = false});
  examined.info.gzipped = open.outcome.info.gzipped;
  const std::unique_lock alone(programs_lock_);
  add_examined(std::move(open), std::move(examined));
}

bool Merger::try_raw(const LedgerEntry& input, Bytes file, bool is_last) {
  const auto signature = signature_of(file);
  if (!signature || signature->format != Format::Raw) return false;
  const auto try_with = [&](const auto& check) {
    ReadContext context{.info = input.outcome.info};
    context.info.format = Format::Raw;
    context.info.signature = signature;
    auto checked = check(context);
    if (!checked || context.findings.reaches(Severity::Error) ||
        has_suspicious_end(context.info, file.size())) {
      return false;
    }
    add_checked(input, *std::move(checked), std::move(context));
    return true;
  };
  if (const std::shared_lock shared(programs_lock_);
      try_with([&](ReadContext& context) { return raw_.check_known(file, *signature, context); })) {
    return true;
  }
  const std::unique_lock alone(programs_lock_);
  return try_with(
      [&](ReadContext& context) { return raw_.check(file, *signature, context, is_last); });
}

void Merger::add_checked(LedgerEntry input, RawMerger::CheckedFile file, ReadContext context) {
  input.outcome.info = std::move(context.info);
  input.outcome.findings = std::move(context.findings);
  const std::scoped_lock adding(sums_lock_);
  if (admit(input, std::move(file.contents))) {
    raw_.add(std::move(file.parts), input.id, input.weight, vtable_names_);
  }
  ledger_.enter(std::move(input));
}

void Merger::add_examined(LedgerEntry input, Examination file) {
  InputOutcome& outcome = input.outcome;
  outcome.info = file.info;
  if (file.findings.has(Code::EmptyRawProfile) && !file.findings.reaches(Severity::Error)) {
    outcome.status = InputStatus::Empty;
    return ledger_.enter(std::move(input));
  }
  outcome.findings = std::move(file.findings);
  if (options_.salvage && file.salvage) {
    // A name that is still unknown may come with any later input.
    store_.add_names(file.salvage->profile.names);
    file.salvage->take_names_from(store_.names());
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

void Merger::add_profile(LedgerEntry& input, const Profile& profile) {
  if (!admit(input, contents_of(profile, input.outcome.info))) return;
  store_.add_profile(profile, input.id, input.weight);
  for (const NameId name : profile.vtable_names) {
    vtable_names_.insert(store_.names().find(profile.names.ref(name)));
  }
}

void Merger::add_salvaged(LedgerEntry& input, Salvage& salvage) {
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

bool Merger::lacks_names() {
  bool lacks = false;
  for (auto& [input, salvage] : waiting_for_names_) {
    salvage.take_names_from(store_.names());
    lacks |= !salvage.unnamed.empty();
  }
  return lacks;
}

Result<> Merger::borrow_names(Bytes file) {
  const Examination lender = examine("", file, {.empty_is_error = true, .check_health = false});
  if (!lender.profile && !lender.salvage) return fail(Diagnostic(*lender.findings.first_error()));
  store_.add_names(lender.profile ? lender.profile->names : lender.salvage->profile.names);
  return {};
}

bool Merger::admit(LedgerEntry& input, InputMetadata contents) {
  const auto judge = [&](bool is_present, bool is_dropped, const char* what, const char* flag) {
    if (!is_present) return;
    input.outcome.findings.add(
        Diagnostic(is_dropped ? InstrReason::UnmergeableDataDropped : InstrReason::UnmergeableData)
            .with("what", what)
            .with("flag", flag));
  };
  judge(contents.has_memprof, options_.drop_memprof, "MemProf data", "--drop-memprof");
  judge(contents.has_uniformity, options_.drop_uniformity, "GPU uniformity data",
        "--drop-uniformity");
  if (input.outcome.findings.reaches(Severity::Error)) return false;

  traces_.add(std::exchange(contents.traces, {}), contents.trace_stream_size, input.weight);
  input.outcome.contents = std::move(contents);
  input.outcome.status = InputStatus::Merged;
  return true;
}

void Merger::absorb(Merger& other) {
  other.settle();
  store_.absorb(other.store_);
  traces_.absorb(other.traces_);
  for (const NameId name : other.vtable_names_) {
    vtable_names_.insert(store_.names().find(other.store_.names().ref(name)));
  }
  ledger_.absorb(other.ledger_);
  waiting_for_names_.splice(waiting_for_names_.end(), other.waiting_for_names_);
}

void Merger::respell(const Respelling& respelling) {
  if (respelling.empty()) return;
  const RecordStore store = std::exchange(store_, {});
  store_.absorb(store, respelling);
  traces_.absorb(std::exchange(traces_, TracePool(options_)), respelling);
  for (const NameId name : std::exchange(vtable_names_, {}))
    vtable_names_.insert(store_.names().find(respelt(respelling, store_.names().ref(name))));
}

Merged Merger::sum_up() {
  settle();
  for (auto& [input, salvage] : std::exchange(waiting_for_names_, {})) {
    salvage.take_names_from(store_.names());
    add_salvaged(input, salvage);
    ledger_.enter(std::move(input));
  }
  Account account{.inputs = ledger_.in_order()};
  respell(respell_local_names(options_.reader, account.inputs, store_));
  judge_kinds(options_.allow_mixed, account);
  Profile profile = resolve(store_, merged_flags(account.inputs), account);
  if (account.findings.reaches(Severity::Error)) {
    // Functions of two kinds differ in every hash, which is the same cause again.
    account.findings = account.findings.rewritten([](Diagnostic found) {
      return found.severity == Severity::Error ? std::optional(std::move(found)) : std::nullopt;
    });
  }
  return {std::move(account), std::move(profile)};
}

Merged Merger::finish(std::vector<SetAsideFile> set_aside) {
  auto [account, profile] = sum_up();
  account.set_aside = std::move(set_aside);
  judge_inputs(options_.failure_mode, account);
  const HashEvidence evidence = weigh_hashes(profile);
  select_functions(options_, profile, account);
  traces_.copy_into(profile);
  if (options_.keep_vtable_symbols) {
    profile.vtable_names.assign(vtable_names_.begin(), vtable_names_.end());
  }
  copy_sections(account.inputs, profile);
  if (!account.findings.reaches(Severity::Error)) {
    const OutputAccount output = fit_to_target(options_, evidence, profile, account);
    if (!account.findings.reaches(Severity::Error)) account.output = output;
  }
  return {std::move(account), std::move(profile)};
}

}  // namespace proflens
