#include "instr/merge/merger.hpp"

#include <algorithm>
#include <utility>

#include "base/diagnostics/file_reasons.hpp"
#include "base/names/name_filter.hpp"
#include "base/text_lines.hpp"
#include "instr/formats/compatibility.hpp"
#include "instr/formats/indexed/writer.hpp"
#include "instr/formats/text/writer.hpp"
#include "instr/merge/kinds.hpp"
#include "instr/merge/local_names.hpp"
#include "instr/merge/resolution.hpp"
#include "instr/merge/selection.hpp"
#include "instr/merge/target.hpp"
#include "instr/merge/verdict.hpp"
#include "instr/merge/widening.hpp"

namespace proflens {
namespace {

void copy_sections(const InputAccounts& inputs, Profile& profile) {
  std::set<std::string> ids;
  for (const InputAccount& input : inputs) {
    ids.insert(input.outcome->metadata.binary_ids.begin(),
               input.outcome->metadata.binary_ids.end());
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
  if (options.consumer != nullptr && options.consumer->indexed < kOldestWrittenVersion) {
    const Release& oldest = releases_writing(Format::Indexed, kOldestWrittenVersion)[0];
    return fail(
        Diagnostic(FileReason::InvalidOption)
            .with("option", "release")
            .with_private("text", std::string(options.consumer->llvm))
            .with("detail", "proflens writes for LLVM " + std::string(oldest.llvm) + " and later"));
  }
  TRY(NameFilter::compile(options.function, options.no_function));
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
    : options_(options), sums_(options_), intake_(options_, sums_, threads) {}

void Merger::absorb(Merger& other) {
  sums_.absorb(other.sums_);
  intake_.absorb(other.intake_);
}

Merged Merger::sum_up() {
  settle();
  Account account{.inputs = intake_.finish()};
  sums_.respell(respell_local_names(options_.consumer, account.inputs, sums_.store()));
  add_records_that_lack_parts(sums_.store());
  judge_kinds(options_.allow_mixed, account);
  Profile profile = resolve(sums_.store(), merged_flags(account.inputs), account);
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
  const uint64_t summed = profile.functions.size();
  select_functions(options_, profile, account);
  const uint64_t left_out = summed - profile.functions.size();
  sums_.traces().copy_into(profile);
  if (options_.keep_vtable_symbols) {
    profile.vtable_names.assign(sums_.vtable_names().begin(), sums_.vtable_names().end());
  }
  copy_sections(account.inputs, profile);
  if (!account.findings.reaches(Severity::Error)) {
    OutputAccount output = fit_to_target(options_, evidence, profile, account);
    output.functions_left_out = left_out;
    if (!account.findings.reaches(Severity::Error)) account.output = output;
  }
  return {std::move(account), std::move(profile)};
}

}  // namespace proflens
