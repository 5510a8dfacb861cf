#include "sample/merge/output.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/diagnostics/result.hpp"
#include "sample/formats/readers_by_release.hpp"
#include "sample/formats/text_syntax.hpp"
#include "sample/model/summary.hpp"
#include "sample/reasons.hpp"

namespace proflens::sample {
namespace {

bool is_before(const Release* release, std::string_view llvm) {
  return release != nullptr && release < find_release(llvm);
}

/// Null if there is none.
const Function* function_with(const Profile& profile, const auto& is_such) {
  const auto found = std::ranges::find_if(profile.functions, [&](const Function& function) {
    return std::ranges::any_of(function.entries, is_such);
  });
  return found == profile.functions.end() ? nullptr : &*found;
}

Encoding default_encoding(const Profile& profile, const Release* consumer, InputReaders inputs) {
  if (is_before(consumer, "10")) return Encoding::Binary;
  // LLVM 14 changed how extbinary stores these, so only text serves both earlier and later ones.
  const bool fits_text = (profile.traits & ~(Contexts | Probes | HasAttributes | WideOffsets)) == 0;
  if (consumer == nullptr && !inputs.any_extbinary && is_before(inputs.oldest, "14") &&
      profile.has(Contexts | Probes) && fits_text && profile.symbols.empty())
    return Encoding::Text;
  // Every release reads binary. Extbinary has been the default of llvm-profdata since 17.
  const bool wants_more = inputs.any_extbinary ||
                          (consumer != nullptr && !is_before(consumer, "17")) ||
                          profile.traits != 0 || !profile.symbols.empty();
  return wants_more ? Encoding::ExtBinary : Encoding::Binary;
}

Dialect dialect_for(const Profile& profile, const Release* consumer, InputReaders inputs) {
  if (consumer == nullptr && (!inputs.any_extbinary || profile.has(SplitLayout)))
    return Dialect::Llvm14;
  const Release* reader = consumer != nullptr ? consumer : inputs.oldest;
  for (const TraitDescription& trait : kTraits) {
    if (consumer == nullptr && profile.has(trait.trait))
      reader = std::max(reader, find_release(trait.since));
  }
  return is_before(reader, "12")   ? Dialect::Llvm10
         : is_before(reader, "14") ? Dialect::Llvm12
                                   : Dialect::Llvm14;
}

/// Takes out of a profile what one encoding, for one release, cannot hold.
class Fitter {
 public:
  Fitter(Output& output, const Release* consumer, bool lacks_names, Findings& findings)
      : output_(output),
        profile_(output.profile),
        consumer_(consumer),
        lacks_names_(lacks_names),
        findings_(findings),
        target_("the " + std::string(json::id_of(output.encoding)) + " encoding" +
                (consumer != nullptr ? " for LLVM " + std::string(consumer->llvm) : "")) {}

  Result<> fit() {
    if (is(Encoding::ExtBinary) && is_before(consumer_, "10"))
      return cannot_hold("any profile", "LLVM 10 is the first to read it: leave `--extbinary` out");
    for (const TraitDescription& trait : kTraits) {
      if (profile_.has(trait.trait) && !holds(trait)) TRY(drop(trait));
    }
    if (!is(Encoding::ExtBinary) && !std::exchange(profile_.symbols, {}).empty())
      leave_out("the list of the program's symbols", "write extbinary");
    return is(Encoding::Text) ? fit_to_text() : fit_to_binary();
  }

 private:
  bool is(Encoding encoding) const { return output_.encoding == encoding; }

  bool holds(const TraitDescription& trait) const {
    if (is(Encoding::Text) && trait.trait == Hashed) return lacks_names_;
    if (is(Encoding::Binary) || is_before(consumer_, trait.since)) return false;
    if (is(Encoding::Text)) return (trait.trait & (Contexts | Probes | PreInlined | VTables)) != 0;
    return trait.trait != SplitLayout ||
           (output_.dialect == Dialect::Llvm14 && !profile_.has(Contexts));
  }

  Failure cannot_hold(std::string_view what, const std::string& remedy,
                      const Function* function = nullptr) const {
    return fail(Diagnostic(SampleReason::CannotWrite)
                    .with("target", target_)
                    .with("what", what)
                    .with("remedy", remedy)
                    .in_function(function != nullptr ? profile_.context_of(*function) : ""));
  }

  void leave_out(std::string_view what, const std::string& remedy,
                 Severity severity = Severity::Warning) {
    Diagnostic loss = Diagnostic(SampleReason::LeftOut).with("what", what).with("target", target_);
    loss.severity = severity;
    findings_.add(remedy.empty() ? std::move(loss) : std::move(loss).with("remedy", remedy));
  }

  void erase_entries(const auto& is_such) {
    for (Function& function : profile_.functions) std::erase_if(function.entries, is_such);
  }

  Result<> drop(const TraitDescription& trait) {
    const std::string remedy =
        "write extbinary, for LLVM " + std::string(trait.since) + " or later";
    if (trait.trait == Contexts || trait.trait == Probes || (trait.trait == Hashed && lacks_names_))
      return cannot_hold(trait.label, remedy);
    profile_.traits &= ~trait.trait;
    if (trait.trait == VTables)
      erase_entries([](const Entry& entry) { return entry.kind == EntryKind::Type; });
    // These three change how the file is stored, and not what it says.
    const bool is_storage = (trait.trait & (Hashed | Compressed | SplitLayout)) != 0;
    if (!is_storage) leave_out(trait.label, remedy);
    if (is_storage && !is(Encoding::Text)) leave_out(trait.label, "", Severity::Note);
    return {};
  }

  Result<> fit_to_text() {
    const NameOrder order(profile_);
    for (const NameId name : order.names()) {
      if (can_spell(profile_.spelling_of(name))) continue;
      return fail(cannot_hold("a name that it would read back as something else", "write extbinary")
                      .error()
                      .in_function(profile_.spelling_of(name)));
    }
    const auto is_too_far = [](const Entry& entry) {
      return entry.place.offset > kLargestOffset && entry.place.discriminator == 0;
    };
    if (const Function* const function = function_with(profile_, is_too_far))
      return cannot_hold("an offset above 65535 without a discriminator", "mend that line",
                         function);
    if (lacks_names_) findings_.add(Diagnostic(SampleReason::HashesAsText));
    return {};
  }

  Result<> check_offsets() const {
    const auto is_too_far = [](const auto& one) { return one.place.offset > kLargestOffset; };
    for (const Function& function : profile_.functions) {
      if (std::ranges::any_of(function.entries, is_too_far) ||
          std::ranges::any_of(function.callers, is_too_far))
        return cannot_hold("an offset above 65535", "write text", &function);
    }
    return {};
  }

  Result<> fit_to_binary() {
    if (profile_.has(WideOffsets)) TRY(check_offsets());
    const bool holds_nested = output_.dialect == Dialect::Llvm14 && !profile_.has(Contexts);
    const auto is_lost = [&](const Entry& entry) {
      if (entry.is_count()) return false;
      if (is(Encoding::Binary) ||
          (entry.kind == EntryKind::Attributes && is_before(consumer_, "13")))
        return true;
      return entry.depth > 1 && !holds_nested;
    };
    if (profile_.has(Probes | HasAttributes) && function_with(profile_, is_lost) != nullptr) {
      leave_out("some checksums or attributes", "write text");
      erase_entries(is_lost);
    }
    profile_.stored_summary = summarize(profile_);
    if (profile_.has(HashedContexts) && output_.dialect == Dialect::Llvm14)
      return cannot_hold("contexts that LLVM 13 hashed whole", "only LLVM 13 can use them");
    if (profile_.has(Contexts) && !profile_.has(HashedContexts) &&
        output_.dialect != Dialect::Llvm14)
      return store_contexts_as_names();
    return {};
  }

  Result<> store_contexts_as_names() {
    if (lacks_names_)
      return cannot_hold("contexts of which only hashes are known", "write for LLVM 14 or later");
    for (Function& function : profile_.functions) {
      function.entries[0].name = profile_.names.intern("[" + profile_.context_of(function) + "]");
      function.callers.clear();
    }
    return {};
  }

  Output& output_;
  Profile& profile_;
  const Release* consumer_;
  bool lacks_names_;
  Findings& findings_;
  std::string target_;
};

}  // namespace

std::optional<Output> Output::make(Profile profile, const MergeOptions& options,
                                   InputReaders inputs, Findings& findings) {
  const bool lacks_names = profile.has(Hashed) && !NameOrder(profile).are_all_spelt();
  const auto choose = [&](uint32_t traits, std::optional<bool> wanted) {
    if (wanted) profile.traits = *wanted ? profile.traits | traits : profile.traits & ~traits;
  };
  choose(Compressed | CompressedSymbols, options.compress);
  choose(Hashed, options.use_md5);
  if (lacks_names && !profile.has(Hashed)) {
    findings.add(Diagnostic(SampleReason::CannotWrite)
                     .with("target", "a profile with names")
                     .with("what", "functions of which only hashes are known")
                     .with("remedy", "leave `--use-md5=false` out"));
    return std::nullopt;
  }

  const Encoding encoding =
      options.encoding ? *options.encoding : default_encoding(profile, options.consumer, inputs);
  const Dialect dialect = dialect_for(profile, options.consumer, inputs);
  Output output{std::move(profile), encoding, dialect};
  const Result<> fitted = Fitter(output, options.consumer, lacks_names, findings).fit();
  if (fitted) return output;
  findings.add(fitted.error());
  return std::nullopt;
}

Format Output::format() const {
  return encoding == Encoding::Text     ? Format::SampleText
         : encoding == Encoding::Binary ? Format::SampleBinary
                                        : Format::SampleExtBinary;
}

std::span<const Release> Output::readers() const {
  // The sections that tell one dialect from another.
  Layout layout{format(), version()};
  if (profile.has(Hashed) && dialect != Dialect::Llvm10)
    layout.sections.push_back({std::to_underlying(Section::Names), kFixedLengthFlag});
  if (dialect == Dialect::Llvm14 && !profile.has(SplitLayout))
    layout.sections.push_back({std::to_underlying(Section::Contexts)});
  return readers_of(layout, profile).releases;
}

void Output::write(Sink& out) const {
  const NameOrder order(profile);
  if (encoding == Encoding::Text) write_text(profile, order, out);
  if (encoding == Encoding::Binary) write_binary(profile, order, out);
  if (encoding == Encoding::ExtBinary) write_extbinary(profile, order, dialect, out);
}

}  // namespace proflens::sample
