#include "instr/merge/local_names.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "base/names/symbol_name.hpp"
#include "instr/catalogue/reasons.hpp"
#include "instr/merge/kinds.hpp"

namespace proflens {
namespace {

constexpr std::string_view kFirstWithSemicolon = "18";

char separator_of(const Release& release) {
  return &release >= find_release(kFirstWithSemicolon) ? ';' : ':';
}

/// Nothing if the names stay as they are.
std::optional<char> wanted_separator(const Release* consumer, const InputAccounts& inputs,
                                     const Profile& sums) {
  const Release* newest = &all_releases().front();
  std::string separators_of_runs;
  bool are_all_runs = true;
  for (const InputAccount& input : inputs) {
    for (const ProfileTraits& traits : input.outcome->metadata.profiles) {
      if ((traits.flags & flags::kIr) == 0) return std::nullopt;
      const Release& writer = writers_of(input, traits).front();
      newest = std::max(newest, &writer);
      are_all_runs &= input.outcome->info.format == Format::Raw;
      if (!separators_of_runs.contains(separator_of(writer)))
        separators_of_runs += separator_of(writer);
    }
  }
  const char wanted = separator_of(consumer != nullptr ? *consumer : *newest);
  // A run has its compiler's spelling, so any other in it is that of a front-end object.
  if (are_all_runs)
    return separators_of_runs == std::string{wanted} ? std::nullopt : std::optional(wanted);
  // Text has no version, and so says by its names which release it is from.
  const auto has_semicolon = [&](const Function& f) { return sums.name_of(f).contains(';'); };
  if (consumer != nullptr || wanted == ';') return wanted;
  return std::ranges::any_of(sums.functions, has_semicolon) ? std::optional(';') : std::nullopt;
}

}  // namespace

Respelling respell_local_names(const Release* consumer, const InputAccounts& inputs,
                               RecordStore& store) {
  Respelling respelling;
  const auto wanted = wanted_separator(consumer, inputs, store.sums());
  if (!wanted) return respelling;
  NameTable& names = store.names();
  for (NameId id = 0, known = static_cast<NameId>(names.size()); id < known; ++id) {
    const std::string_view name = names.text(id);
    if (!name.contains(*wanted == ';' ? ':' : ';')) continue;
    const size_t separator = split_file_prefix(name).file.size();
    if (separator == 0 || name[separator] == *wanted) continue;
    std::string other(name);
    other[separator] = *wanted;
    const uint64_t ref = names.ref(id);
    respelling[ref] = names.ref(names.intern(other));
  }
  return respelling;
}

void judge_local_names(const Release& consumer, const Profile& profile, Findings& findings) {
  // Later releases look for the old spelling too, so only this direction loses functions.
  if (!profile.has(flags::kIr) || separator_of(consumer) == ';') return;
  uint64_t count = 0;
  std::string_view example;
  for (const Function& function : profile.functions) {
    const std::string_view name = profile.name_of(function);
    if (name.contains(';') && name[split_file_prefix(name).file.size()] == ';' &&
        (count++ == 0 || name < example))
      example = name;
  }
  if (count == 0) return;
  findings.add(Diagnostic(InstrReason::LocalNamesDiffer)
                   .with("tool", consumer.llvm)
                   .with("since", kFirstWithSemicolon)
                   .with("functions", count)
                   .in_function(example));
}

}  // namespace proflens
