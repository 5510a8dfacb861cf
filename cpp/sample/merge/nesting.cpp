#include "sample/merge/nesting.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "base/bytes/numbers.hpp"
#include "base/diagnostics/limits.hpp"
#include "sample/model/builder.hpp"
#include "sample/reasons.hpp"

namespace proflens::sample {
namespace {

using enum EntryKind;

void append_outlined(const Body& body, Builder& builder) {
  const uint16_t depth = body.entries()[0].depth;
  Entries own{{.value = body.total(), .name = body.name()}};
  for (Entry entry : body.entries()) {
    if (std::exchange(entry.depth, 1) == depth + 1 && entry.kind != Callee && entry.kind != Head)
      own.push_back(entry);
  }
  for (const Body& callee : body.callees()) {
    const uint64_t calls = callee.estimated_entries(false);
    own.push_back({calls, callee.place(), kNoName, 1, EntryKind::Line});
    own.push_back({calls, callee.place(), callee.name(), 1, Target});
    own[0].value = saturating_add(own[0].value - std::min(own[0].value, callee.total()), calls);
    append_outlined(callee, builder);
  }
  builder.append({}, own);
}

void outline_callees(Profile& profile, Findings& findings) {
  const std::vector<Function> nested = std::exchange(profile.functions, {});
  Builder builder(profile);
  for (const Function& function : nested) append_outlined(function.body(), builder);
  builder.finish(findings);
  for (Function& function : profile.functions) {
    const uint64_t head = function.body().estimated_entries(false);
    if (head > 0) function.entries.push_back({.value = head, .depth = 1, .kind = Head});
  }
  Builder with_heads(profile);
  with_heads.assume_any_order();
  with_heads.finish(findings);
}

void fold_contexts(Profile& profile, Findings& findings) {
  std::vector<Function> contexts = std::exchange(profile.functions, {});
  Builder builder(profile);
  for (Function& context : contexts) {
    // They say what to do in one context.
    std::erase_if(context.entries,
                  [](const Entry& entry) { return entry.kind == Attributes && entry.depth == 1; });
    builder.append({}, context.entries);
  }
  builder.finish(findings);
}

/// Takes the calls of a callee out of its caller's line, and gives how many samples went with them.
uint64_t remove_calls(Entries& caller, Place place, NameId callee) {
  const auto is_here = [&](const Entry& entry) {
    return entry.depth == 1 && entry.place == place &&
           (entry.kind == EntryKind::Line || entry.kind == Target);
  };
  const auto line = std::ranges::find_if(caller, is_here);
  if (line == caller.end()) return 0;
  const auto end = std::find_if_not(line, caller.end(), is_here);
  const auto target = std::ranges::find(line, end, callee, &Entry::name);
  const uint64_t removed = target == end ? 0 : std::min(target->value, line->value);
  line->value -= removed;
  if (line->value == 0) {
    caller.erase(line, end);
  } else if (target != end) {
    caller.erase(target);
  }
  return removed;
}

Result<> nest_contexts(Profile& profile, Findings& findings) {
  std::vector<Function> contexts = std::exchange(profile.functions, {});
  std::ranges::stable_sort(contexts, std::greater(),
                           [](const Function& one) { return one.callers.size(); });
  std::map<uint64_t, Function*> by_key;
  for (Function& context : contexts) by_key.emplace(profile.key_of(context), &context);

  Builder builder(profile);
  for (auto& [callers, entries] : contexts) {
    const auto found = callers.empty()
                           ? by_key.end()
                           : by_key.find(profile.key_of({callers.begin(), callers.end() - 1},
                                                        callers.back().name));
    if (found == by_key.end()) {
      builder.append({}, entries);
      continue;
    }
    Entries& caller = found->second->entries;
    entries[0].place = callers.back().place;
    const uint64_t calls = remove_calls(caller, entries[0].place, entries[0].name);
    caller[0].value = saturating_add(caller[0].value, entries[0].value);
    caller[0].value -= std::min(caller[0].value, calls);
    for (Entry entry : std::exchange(entries, {})) {
      if (++entry.depth > limits::kInlineDepth && entry.kind == Callee)
        return fail(Diagnostic(SampleReason::TooDeep).with("limit", limits::kInlineDepth));
      if (entry.kind != Head) caller.push_back(entry);
    }
  }
  builder.finish(findings);
  return {};
}

}  // namespace

Result<> change_nesting(Nesting nesting, Profile& profile, Findings& findings) {
  if (nesting == Nesting::AsItIs) return {};
  if (profile.has(HashedContexts)) {
    return fail(Diagnostic(SampleReason::CannotWrite)
                    .with("target", "another layout")
                    .with("what", "contexts that LLVM 13 hashed whole"));
  }
  if (!profile.has(Contexts)) {
    if (nesting == Nesting::Flat) outline_callees(profile, findings);
    return {};
  }
  profile.traits &= ~Contexts;
  if (nesting == Nesting::Nested) return nest_contexts(profile, findings);
  fold_contexts(profile, findings);
  return {};
}

}  // namespace proflens::sample
