#include "instr/merge/target.hpp"

#include <algorithm>
#include <utility>

#include "instr/catalogue/reasons.hpp"
#include "instr/formats/indexed/layout.hpp"
#include "instr/formats/name_block.hpp"
#include "instr/formats/text/writer.hpp"
#include "instr/merge/local_names.hpp"
#include "instr/merge/output_version.hpp"

namespace proflens {
namespace {

/// LLVM 5 added this kind without a new indexed version.
constexpr std::string_view kFirstWithMemorySizes = "5";
/// The flag is older, but the text format had no line for it.
constexpr std::string_view kFirstWithCoverageLine = "18";

const Release& first_writing(uint32_t version) {
  return releases_writing(Format::Indexed, version).front();
}

/// Removes from a profile what one format of one release cannot hold.
class Trimmer {
 public:
  Trimmer(const Release& consumer, bool is_text, std::string target, Profile& profile,
          Findings& findings)
      : consumer_(consumer),
        is_text_(is_text),
        target_(std::move(target)),
        profile_(profile),
        findings_(findings) {}

  void trim() {
    namespace since = indexed::since;
    if (const Release& first = first_writing(since::kTemporalTraces); &consumer_ < &first) {
      report("temporal traces", std::exchange(profile_.traces, {}).size(), first);
      profile_.flags &= ~flags::kTemporal;
    }
    if (const Release& first = first_writing(since::kBinaryIds); is_text_ || &consumer_ < &first) {
      // No compiler reads them, so their loss does not mislead.
      report("binary ids", std::exchange(profile_.binary_ids, {}).size(), first, Severity::Note);
    }
    if (const Release& first = first_writing(since::kBitmaps); &consumer_ < &first) {
      report("MC/DC bitmaps", remove_from_each([](Extras& e) {
               return std::exchange(e.bitmap_size, 0) > 0 ? 1U : 0U;
             }),
             first);
    }
    if (const Release& first = first_writing(since::kVTables); &consumer_ < &first) {
      report("vtable sites", remove_sites(VTable), first);
      profile_.vtable_names.clear();
    }
    if (const Release& first = *find_release(kFirstWithMemorySizes); &consumer_ < &first) {
      report("memory operation sites", remove_sites(MemorySize), first);
    }
    if (is_text_) {
      report("the steps of a trace in functions that the output lacks",
             text::drop_undefined_from_traces(profile_), first_writing(since::kTemporalTraces));
    } else {
      drop_unseparable_vtable_names();
    }
    trim_flags();
  }

 private:
  template <typename Remove>
  uint64_t remove_from_each(Remove remove) {
    uint64_t removed = 0;
    for (const Function& function : profile_.functions)
      removed += remove(profile_.extras[function.extras]);
    return removed;
  }

  /// Later kinds must be gone already, since a function's sites follow each other by kind.
  uint64_t remove_sites(ValueKind kind) {
    return remove_from_each(
        [&](Extras& extras) { return std::exchange(extras.site_counts[kind], 0); });
  }

  /// Only text can bring such a name, which would be read back as two.
  void drop_unseparable_vtable_names() {
    const uint64_t count = std::erase_if(profile_.vtable_names, [&](NameId name) {
      return profile_.names.text(name).contains(kNameSeparator);
    });
    if (count > 0) findings_.add(loss_of("vtable names with the byte 0x01 in them", count));
  }

  void trim_flags() {
    for (const flags::Description& flag : flags::kDescriptions) {
      const bool has_no_line =
          flag.mask == flags::kEntryOnly ||
          (flag.mask == flags::kByteCoverage && &consumer_ < find_release(kFirstWithCoverageLine));
      const bool is_held = &consumer_ >= find_release(flag.since) && !(is_text_ && has_no_line);
      if (is_held || !profile_.has(flag.mask)) continue;
      profile_.flags &= ~flag.mask;
      findings_.add(Diagnostic(InstrReason::FlagNotHeld)
                        .with("target", target_)
                        .with("what", flag.label)
                        .with("since", flag.since));
    }
  }

  Diagnostic loss_of(const char* what, uint64_t count) const {
    return Diagnostic(InstrReason::CannotHold)
        .with("target", target_)
        .with("what", what)
        .with("count", count);
  }

  void report(const char* what, uint64_t count, const Release& since,
              Severity severity = Severity::Warning) {
    if (count == 0) return;
    Diagnostic loss = loss_of(what, count).with("since", since.llvm);
    loss.severity = severity;
    findings_.add(std::move(loss));
  }

  const Release& consumer_;
  bool is_text_;
  std::string target_;
  Profile& profile_;
  Findings& findings_;
};

void fit_names_to_text(const MergeOptions& options, Profile& profile, Findings& findings) {
  if (const std::string_view name = text::unwritable_name(profile); !name.empty()) {
    findings.add(Diagnostic(InstrReason::NameNotText).in_function(name));
  }
  const text::TargetCounts forgotten = text::forget_undefined_targets(profile);
  const uint64_t unnamed = saturating_sum(forgotten);
  if (unnamed == 0) return;
  Diagnostic note = Diagnostic(InstrReason::TargetsUnnamed).with("count", unnamed);
  const bool flag_helps = forgotten[VTable] > 0 && !options.keep_vtable_symbols;
  findings.add(flag_helps ? std::move(note).with("flag", "--keep-vtable-symbols")
                          : std::move(note));
}

}  // namespace

OutputAccount fit_to_target(const MergeOptions& options, const HashEvidence& evidence,
                            Profile& profile, Account& account) {
  const Release* consumer = options.consumer;
  const std::string for_consumer =
      consumer != nullptr ? " for LLVM " + std::string(consumer->llvm) : "";
  if (consumer != nullptr) judge_local_names(*consumer, profile, account.findings);
  if (options.text) {
    Trimmer(consumer != nullptr ? *consumer : newest_release(), true,
            "the text format" + for_consumer, profile, account.findings)
        .trim();
    fit_names_to_text(options, profile, account.findings);
    return {Format::Text, 0, profile.functions.size()};
  }

  const uint32_t version = choose_version(consumer, profile, evidence, account);
  judge_version_fit(version, evidence, account);
  const Release* const last_writer = &releases_writing(Format::Indexed, version).back();
  Trimmer(consumer != nullptr ? *std::min(consumer, last_writer) : *last_writer, false,
          "indexed version " + std::to_string(version) + for_consumer, profile, account.findings)
      .trim();
  return {Format::Indexed, version, profile.functions.size()};
}

}  // namespace proflens
