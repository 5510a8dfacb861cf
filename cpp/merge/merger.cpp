#include "merge/merger.hpp"

#include <algorithm>
#include <utility>

#include "doctor/diagnosis.hpp"
#include "formats/indexed/writer.hpp"
#include "formats/read.hpp"
#include "formats/text/lines.hpp"
#include "formats/text/writer.hpp"
#include "merge/kinds.hpp"
#include "merge/name_filter.hpp"
#include "merge/resolution.hpp"
#include "merge/target.hpp"
#include "merge/verdict.hpp"

namespace proflens {
namespace {

Contents contents_of(const Profile& profile, const FileInfo& info) {
  Contents contents{.functions = profile.functions.size(),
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
    contents.sources.push_back({profile.flags, version, !profile.bitmaps.empty()});
  }
  return contents;
}

void copy_sections(const InputAccounts& inputs, Profile& profile) {
  std::set<std::string> ids;
  for (const auto& [id, input] : inputs) {
    ids.insert(input.contents.binary_ids.begin(), input.contents.binary_ids.end());
  }
  profile.binary_ids.assign(ids.begin(), ids.end());
  std::ranges::sort(profile.vtable_names, {}, [&](NameId id) { return profile.names.text(id); });
}

}  // namespace

void Merged::write(Sink& out) const {
  if (account.output->format == Format::Text) return text::write(profile, out);
  indexed::write(profile, account.output->version, out);
}

Result<> check_options(const MergeOptions& options) {
  if (options.reader != nullptr && options.reader->indexed < indexed::kOldestWrittenVersion) {
    const Release& oldest = releases_writing(Format::Indexed, indexed::kOldestWrittenVersion)[0];
    return fail(
        Diagnostic(Reason::InvalidOption)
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
  return fail(Diagnostic(Reason::InvalidOption)
                  .with("option", "weight")
                  .with_private("text", excerpt(text))
                  .with("detail", "it must be a whole number from 1 to 18446744073709551615"));
}

Merger::Merger(const MergeOptions& options)
    : options_(options), raw_(store_, options.program_cache_bytes), traces_(options) {}

InputAccount& Merger::open_account(const MergeInput& input, uint64_t size) {
  return inputs_[input.id] = {std::string(input.name), size, input.weight};
}

const InputAccount& Merger::reject(const MergeInput& input, uint64_t size, Diagnostic why) {
  InputAccount& account = open_account(input, size);
  account.findings.add(std::move(why));
  return account;
}

const InputAccount& Merger::add(const MergeInput& input, Bytes file) {
  InputAccount& account = open_account(input, file.size());
  const auto content = unwrap(file, inflated_, account.info);
  if (content && try_raw(input, *content, account)) return account;
  // All else goes by way of a Profile, and so does a bad raw file, to get its whole diagnosis.
  Examination examined = examine(input.name, content.value_or(file), {.check_health = false});
  examined.info.gzipped = account.info.gzipped;
  add_examined(input, std::move(examined), account);
  return account;
}

bool Merger::try_raw(const MergeInput& input, Bytes file, InputAccount& account) {
  const auto signature = signature_of(file);
  if (!signature || signature->format != Format::Raw) return false;
  ReadContext context{.info = account.info};
  context.info.format = Format::Raw;
  context.info.signature = signature;
  auto contents = raw_.check(file, *signature, context, input.is_last);
  if (!contents || context.findings.reaches(Severity::Error) ||
      has_suspicious_end(context.info, file.size())) {
    return false;
  }

  account.info = std::move(context.info);
  account.findings = std::move(context.findings);
  if (admit(account, *std::move(contents))) raw_.add(input.id, input.weight, vtable_names_);
  return true;
}

void Merger::add_examined(const MergeInput& input, Examination file, InputAccount& account) {
  account.info = file.info;
  if (!file.profile && file.findings.kept().front().reason == Reason::EmptyFile) {
    account.status = InputStatus::Empty;
    return;
  }
  account.findings = std::move(file.findings);
  if (options_.salvage && file.salvage) {
    // A name that is still unknown may come with any later input.
    store_.add_names(file.salvage->profile.names);
    file.salvage->take_names_from(store_.names());
    if (file.salvage->unnamed.empty()) return add_salvaged(input.id, *file.salvage);
    waiting_for_names_.emplace(input.id, *std::move(file.salvage));
  } else if (file.profile && !account.findings.reaches(Severity::Error)) {
    add_profile(input.id, *file.profile);
  } else if (file.salvage) {
    account.findings.add(file.salvage->prospect());
  }
}

void Merger::add_profile(InputId input, const Profile& profile) {
  InputAccount& account = inputs_.at(input);
  if (!admit(account, contents_of(profile, account.info))) return;
  store_.add_profile(profile, input, account.weight);
  for (const NameId name : profile.vtable_names) {
    vtable_names_.insert(store_.names().find(profile.names.ref(name)));
  }
}

void Merger::add_salvaged(InputId input, Salvage& salvage) {
  InputAccount& account = inputs_.at(input);
  Diagnostic outcome = salvage.conclude();
  if (salvage.recovered() > 0) {
    account.findings = account.findings.rewritten([](Diagnostic cause) {
      cause.severity = std::min(cause.severity, Severity::Warning);
      return cause;
    });
    add_profile(input, salvage.profile);
    if (!account.went_in()) return;
    account.status = InputStatus::Salvaged;
  }
  account.findings.add(std::move(outcome));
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

bool Merger::admit(InputAccount& account, Contents contents) {
  const auto judge = [&](bool is_present, bool is_dropped, const char* what, const char* flag) {
    if (!is_present) return;
    account.findings.add(
        Diagnostic(is_dropped ? Reason::UnmergeableDataDropped : Reason::UnmergeableData)
            .with("what", what)
            .with("flag", flag));
  };
  judge(contents.has_memprof, options_.drop_memprof, "MemProf data", "--drop-memprof");
  judge(contents.has_uniformity, options_.drop_uniformity, "GPU uniformity data",
        "--drop-uniformity");
  if (account.findings.reaches(Severity::Error)) return false;

  traces_.add(std::exchange(contents.traces, {}), contents.trace_stream_size, account.weight);
  account.contents = std::move(contents);
  account.status = InputStatus::Merged;
  return true;
}

void Merger::absorb(Merger& other) {
  other.settle();
  store_.absorb(other.store_);
  traces_.absorb(other.traces_);
  for (const NameId name : other.vtable_names_) {
    vtable_names_.insert(store_.names().find(other.store_.names().ref(name)));
  }
  inputs_.merge(other.inputs_);
  waiting_for_names_.merge(other.waiting_for_names_);
}

Merged Merger::sum_up() {
  settle();
  inflated_ = {};
  for (auto& [input, salvage] : std::exchange(waiting_for_names_, {})) {
    salvage.take_names_from(store_.names());
    add_salvaged(input, salvage);
  }
  Account account{.inputs = std::move(inputs_)};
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

Merged Merger::finish() {
  auto [account, profile] = sum_up();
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
