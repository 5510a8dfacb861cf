#include "instr/merge/odd_one_out.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/diagnostics/name_samples.hpp"
#include "instr/catalogue/reasons.hpp"

namespace proflens {
namespace {

using Inputs = std::vector<const InputAccount*>;

/// Calls `describe(diagnostic, key, usual key)` for each odd group whose first input passes
/// `is_suspect(it, a usual one)`, and returns the other inputs.
template <typename KeyOf, typename IsSuspect, typename Describe>
Inputs report_odd_groups(const Inputs& inputs, Reason reason, KeyOf key_of, IsSuspect is_suspect,
                         Describe describe, Findings& findings) {
  std::map<std::invoke_result_t<KeyOf, const InputAccount&>, Inputs> groups;
  for (const InputAccount* const input : inputs) groups[key_of(*input)].push_back(input);
  const auto usual =
      std::ranges::max_element(groups, {}, [](const auto& group) { return group.second.size(); });
  if (usual == groups.end() || !are_odd_ones(inputs.size() - usual->second.size(), inputs.size()))
    return inputs;
  for (const auto& [key, members] : groups) {
    if (key == usual->first || !is_suspect(*members.front(), *usual->second.front())) continue;
    NameSamples files;
    for (const InputAccount* const input : members) files.add(input->name);
    findings.add(describe(Diagnostic(reason)
                              .with("odd", files.count)
                              .with("inputs", uint64_t{inputs.size()})
                              .with("usual", uint64_t{usual->second.size()})
                              .with_private("files", std::move(files.first)),
                          key, usual->first));
  }
  return usual->second;
}

/// Libraries append their profiles in the order in which they are unloaded, which can vary.
std::string binary_ids_of(const InputAccount& input) {
  std::string text;
  for (const std::string& id : std::set(input.outcome->metadata.binary_ids.begin(),
                                        input.outcome->metadata.binary_ids.end())) {
    text += (text.empty() ? "" : "+") + to_hex(as_bytes(id));
  }
  return excerpt(text);
}

/// Another program that ran less often is no stale build.
bool are_of_one_program(const InputAccount& one, const InputAccount& other) {
  const auto& identity = one.outcome->metadata.identity;
  const auto& other_identity = other.outcome->metadata.identity;
  return identity && other_identity && identity->is_same_program(*other_identity);
}

}  // namespace

void find_odd_ones_out(Account& account) {
  Inputs inputs;
  for (const InputAccount& input : account.inputs) {
    if (input.outcome->went_in() && input.outcome->info.format == Format::Raw)
      inputs.push_back(&input);
  }
  inputs = report_odd_groups(
      inputs, InstrReason::OddVersion,
      [](const InputAccount& input) {
        return uint64_t{std::ranges::max(input.outcome->info.versions)};
      },
      [](const InputAccount&, const InputAccount&) { return true; },
      [](Diagnostic&& found, uint64_t odd, uint64_t usual) -> Diagnostic {
        return std::move(found).with("version", odd).with("usual_version", usual);
      },
      account.findings);
  std::erase_if(inputs, [](const InputAccount* input) {
    return input->outcome->metadata.binary_ids.empty();
  });
  report_odd_groups(
      inputs, InstrReason::OddBinaryId, binary_ids_of, are_of_one_program,
      [](Diagnostic&& found, const std::string& odd, const std::string& usual) -> Diagnostic {
        return std::move(found)
            .with_private("binary_id", odd)
            .with_private("usual_binary_id", usual);
      },
      account.findings);
}

}  // namespace proflens
