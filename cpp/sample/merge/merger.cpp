#include "sample/merge/merger.hpp"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include "base/diagnostics/file_reasons.hpp"
#include "base/names/name_filter.hpp"
#include "sample/formats/readers_by_release.hpp"
#include "sample/merge/nesting.hpp"
#include "sample/model/kinds.hpp"
#include "sample/reasons.hpp"

namespace proflens::sample {
namespace {

/// For each name of `from`, the same in `into`.
std::vector<NameId> carry_names(const NameTable& from, NameTable& into) {
  std::vector<NameId> ids(from.size());
  for (NameId name = 0; name < from.size(); ++name) {
    ids[name] = into.intern(from.text(name), from.ref(name));
    if (into.text(ids[name]).size() < from.text(name).size())
      into.spell(ids[name], from.text(name));
  }
  return ids;
}

void unite(std::vector<std::string>& sorted, std::vector<std::string> more) {
  if (more.empty()) return;
  std::ranges::sort(more);
  const auto added =
      sorted.insert(sorted.end(), std::move_iterator(more.begin()), std::move_iterator(more.end()));
  std::ranges::inplace_merge(sorted, added);
  sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
}

/// Gives how many functions it left out.
Result<uint64_t> select_functions(const MergeOptions& options, Profile& profile) {
  if (options.function.empty() && options.no_function.empty()) return 0;
  const NameFilter filter = TRY(NameFilter::compile(options.function, options.no_function));
  const auto is_unspelt = [&](const Function& function) {
    return profile.has(Hashed) && profile.names.text(function.name()).empty();
  };
  // Only a whole name can be found among hashes.
  for (const std::string_view pattern :
       {std::string_view(options.function), std::string_view(options.no_function)}) {
    if (const NameId name = profile.names.find(name_ref_of(pattern)); name != kNoName)
      profile.names.spell(name, pattern);
    if (pattern.find_first_of("^$*+?|[](){}\\") != pattern.npos &&
        std::ranges::any_of(profile.functions, is_unspelt)) {
      return fail(Diagnostic(FileReason::InvalidOption)
                      .with("option", "name pattern")
                      .with_private("text", excerpt(pattern))
                      .with("detail", "the profile has hashes for names, so give one whole name"));
    }
  }
  return std::erase_if(profile.functions, [&](const Function& function) {
    return !filter.accepts(profile.context_of(function));
  });
}

}  // namespace

void Merger::add(uint32_t number, std::string_view name, Examination file, uint64_t weight) {
  Profile& input = file.profile;
  const bool is_extbinary = file.layout.format == Format::SampleExtBinary;
  inputs_[number] = {std::string(name), input.traits, !input.functions.empty(), is_extbinary};
  readers_.any_extbinary |= is_extbinary || file.layout.format == Format::SampleCompact;
  if (const auto releases = readers_of(file.layout, input).releases; !releases.empty())
    readers_.oldest = std::max(readers_.oldest, releases.data());

  if (inputs_.size() == 1) {
    sums_ = std::move(input);
    // A conversion needs no index of the functions.
    if (weight == 1) return;
    builder_.emplace(sums_);
    for (Function& function : sums_.functions) builder_->multiply(function, weight);
    return;
  }
  if (!builder_) builder_.emplace(sums_);
  unite(sums_.symbols, std::move(input.symbols));
  const std::vector<NameId> ids = carry_names(input.names, sums_.names);
  for (Function& function : input.functions) {
    for (Caller& caller : function.callers) caller.name = ids[caller.name];
    for (Entry& entry : function.entries) {
      if (entry.name != kNoName) entry.name = ids[entry.name];
    }
    builder_->multiply(function, weight);
    builder_->add(std::move(function));
  }
}

void Merger::judge_inputs(Findings& findings) const {
  const auto first_with = [&](const auto& test) -> const Input* {
    for (const auto& [number, input] : inputs_) {
      if (input.has_functions && test(input)) return &input;
    }
    return nullptr;
  };
  const Input* const first = first_with([](const Input&) { return true; });
  const auto unlike_first = [&](const Input& input) {
    return why_unlike(first->traits, first->name, input.traits, input.name);
  };
  if (const Input* const other = first_with(unlike_first))
    return findings.add(*unlike_first(*other));

  // Only extbinary can say that it is not flow-sensitive.
  const Input* const sensitive =
      first_with([](const Input& input) { return (input.traits & FlowSensitive) != 0; });
  const Input* const plain = first_with(
      [](const Input& input) { return input.is_extbinary && (input.traits & FlowSensitive) == 0; });
  if (sensitive != nullptr && plain != nullptr) {
    findings.add(Diagnostic(SampleReason::MixedDiscriminators)
                     .with_private("first_file", sensitive->name)
                     .with_private("second_file", plain->name));
  }
  const Input* const hashed =
      first_with([](const Input& input) { return (input.traits & Hashed) != 0; });
  const Input* const named =
      first_with([](const Input& input) { return (input.traits & Hashed) == 0; });
  if (hashed != nullptr && named != nullptr && !options_.use_md5 &&
      options_.encoding != Encoding::Text && options_.encoding != Encoding::Binary) {
    findings.add(Diagnostic(SampleReason::NamesHashed).with_private("file", hashed->name));
  }
}

void Merger::apply_options() {
  sums_.traits = options_.traits;
  for (const auto& [number, input] : inputs_) {
    // A profile without functions has no say in what the others count.
    sums_.traits |= input.traits & (input.has_functions ? ~0U : ~(Contexts | Probes));
  }
  if (options_.drop_symbols) sums_.symbols.clear();
  unite(sums_.symbols, options_.symbols);
  if (!sums_.has(FlowSensitive) || options_.discriminator_bits == 32) return;
  for (Function& function : sums_.functions) {
    for (Entry& entry : function.entries)
      entry.place.discriminator &= (1U << options_.discriminator_bits) - 1;
  }
  (builder_ ? *builder_ : builder_.emplace(sums_)).assume_any_order();
}

std::optional<Output> Merger::finish(Findings& findings) {
  judge_inputs(findings);
  if (findings.reaches(Severity::Error)) return std::nullopt;
  apply_options();
  if (builder_) builder_->finish(findings);
  builder_.reset();

  const Result<uint64_t> left_out = change_nesting(options_.nesting, sums_, findings).and_then([&] {
    return select_functions(options_, sums_);
  });
  if (!left_out) {
    findings.add(left_out.error());
    return std::nullopt;
  }
  if (sums_.functions.empty()) {
    Diagnostic none(SampleReason::NoFunctions);
    findings.add(*left_out > 0 ? std::move(none).with("functions", *left_out) : std::move(none));
  }
  std::optional<Output> output = Output::make(std::move(sums_), options_, readers_, findings);
  if (output) output->functions_left_out = *left_out;
  return output;
}

}  // namespace proflens::sample
