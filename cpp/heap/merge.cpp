#include "heap/merge.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/bytes/numbers.hpp"
#include "heap/formats/versions.hpp"
#include "heap/reasons.hpp"

namespace proflens::heap {
namespace {

uint32_t choose_version(std::span<const Profile> inputs, const Release* consumer) {
  const uint32_t newest = std::ranges::max_element(inputs, {}, &Profile::version)->version;
  if (consumer == nullptr) return newest;
  uint32_t chosen = 0;
  for (uint32_t version = 0; version <= kNewestIndexedVersion; ++version) {
    const auto readers = releases_reading_indexed(version);
    if (consumer < &readers.front() || consumer > &readers.back()) continue;
    chosen = version;
    if (version >= newest) break;
  }
  return chosen;
}

void report_loss(const FactValue& what, const std::string& why, Findings& findings) {
  findings.add(Diagnostic(HeapReason::LeftOut).with("what", what).with("why", why));
}

/// A zero in the place of a missing figure would pass for a measurement.
std::vector<Field> choose_schema(std::span<const Profile> inputs, const Release* consumer,
                                 Findings& findings) {
  std::vector<Field> schema;
  std::vector<std::string> not_in_all;
  std::vector<std::string> too_new;
  for (size_t number = 1; number <= std::size(kFields); ++number) {
    const auto field = static_cast<Field>(number);
    const auto has_it = [&](const Profile& input) {
      return std::ranges::count(input.schema, field) > 0;
    };
    if (std::ranges::none_of(inputs, has_it)) continue;
    if (!std::ranges::all_of(
            inputs, [&](const Profile& input) { return has_it(input) || input.records.empty(); })) {
      not_in_all.emplace_back(spec_of(field).name);
    } else if (consumer != nullptr && number > fields_known_to(*consumer)) {
      too_new.emplace_back(spec_of(field).name);
    } else {
      schema.push_back(field);
    }
  }
  if (!not_in_all.empty()) report_loss(not_in_all, "not every input has them", findings);
  if (!too_new.empty())
    report_loss(too_new, "LLVM " + std::string(consumer->llvm) + " does not know them", findings);
  return schema;
}

/// For each input, the ids that its stacks have in `joined`. Those follow from the stacks alone:
/// frames are numbered in order, and then stacks, the shortest first.
std::vector<std::vector<StackId>> join_stacks(std::span<const Profile> inputs, Stacks& joined) {
  std::set<Frame> frames;
  std::map<uint32_t, std::vector<std::pair<size_t, StackId>>> by_depth;
  std::vector<std::vector<StackId>> ids;
  for (const Profile& input : inputs) {
    const auto& nodes = input.stacks.nodes();
    frames.insert(input.stacks.frames().begin(), input.stacks.frames().end());
    for (StackId stack = 1; stack < nodes.size(); ++stack)
      by_depth[nodes[stack].depth].emplace_back(ids.size(), stack);
    ids.emplace_back(nodes.size());
  }
  for (const Frame& frame : frames) joined.intern(frame);
  for (const auto& [depth, stacks] : by_depth) {
    std::vector<std::pair<std::pair<StackId, FrameId>, StackId*>> level;
    for (const auto& [input, stack] : stacks) {
      const Stacks& own = inputs[input].stacks;
      const Stacks::Node& node = own.nodes()[stack];
      level.push_back({{ids[input][node.callers], joined.intern(own.frames()[node.frame])},
                       &ids[input][stack]});
    }
    std::ranges::sort(level);
    for (const auto& [step, id] : level) *id = joined.push(step.first, step.second);
  }
  return ids;
}

std::vector<Record> join_records(std::span<const Profile> inputs, Profile& merged) {
  struct Joined {
    std::vector<Allocation> allocations;
    std::map<StackId, std::set<uint64_t>> callees;
  };
  std::map<uint64_t, Joined> by_function;
  const auto ids = join_stacks(inputs, merged.stacks);
  for (size_t input = 0; input < inputs.size(); ++input) {
    for (const Record& record : inputs[input].records) {
      Joined& joined = by_function[record.function];
      for (const Allocation& allocation : record.allocations) {
        Allocation& copy =
            joined.allocations.emplace_back(Allocation{ids[input][allocation.stack]});
        for (const Field field : merged.schema)
          copy.values.push_back(*inputs[input].value_of(allocation, field));
      }
      for (const CallSite& site : record.call_sites)
        joined.callees[ids[input][site.stack]].insert(site.callees.begin(), site.callees.end());
    }
  }
  std::vector<Record> records;
  for (auto& [function, joined] : by_function) {
    std::ranges::sort(joined.allocations);
    records.push_back({function, std::move(joined.allocations)});
    for (const auto& [stack, callees] : joined.callees)
      records.back().call_sites.push_back({stack, {callees.begin(), callees.end()}});
  }
  return records;
}

std::optional<DataAccesses> join_data_accesses(std::span<const Profile> inputs) {
  using Id = decltype(DataAccesses::Item::id);
  std::map<Id, std::pair<uint64_t, std::set<DataAccesses::Location>>> sampled;
  std::set<Id> cold;
  for (const Profile& input : inputs) {
    if (!input.data_accesses) continue;
    for (const auto& [id, accesses, locations] : input.data_accesses->sampled) {
      auto& [sum, all_locations] = sampled[id];
      sum = saturating_add(sum, accesses);
      all_locations.insert(locations.begin(), locations.end());
    }
    cold.insert(input.data_accesses->cold_symbols.begin(), input.data_accesses->cold_symbols.end());
    cold.insert(input.data_accesses->cold_literals.begin(),
                input.data_accesses->cold_literals.end());
  }
  if (sampled.empty() && cold.empty()) return std::nullopt;
  DataAccesses data;
  for (const auto& [id, item] : sampled)
    data.sampled.push_back({id, item.first, {item.second.begin(), item.second.end()}});
  for (const Id& id : cold) {
    // What one run never touched is not cold if another did.
    if (sampled.contains(id)) continue;
    const auto* const symbol = std::get_if<std::string>(&id);
    symbol != nullptr ? data.cold_symbols.push_back(*symbol)
                      : data.cold_literals.push_back(std::get<uint64_t>(id));
  }
  return data;
}

}  // namespace

Profile merge(std::span<const Profile> inputs, const Release* consumer, Findings& findings) {
  Profile merged{.version = choose_version(inputs, consumer),
                 .schema = choose_schema(inputs, consumer, findings)};
  merged.records = join_records(inputs, merged);
  merged.data_accesses = join_data_accesses(inputs);
  if (merged.version >= since::kCalleesAndData) return merged;

  std::vector<std::string> lost;
  const auto has_callees = [](const Record& record) {
    return std::ranges::any_of(record.call_sites,
                               [](const CallSite& site) { return !site.callees.empty(); });
  };
  if (std::ranges::any_of(merged.records, has_callees))
    lost.emplace_back("the callees of its call sites");
  if (std::exchange(merged.data_accesses, std::nullopt))
    lost.emplace_back("its accesses to static data");
  if (!lost.empty()) report_loss(lost, "only LLVM 21 and later know them", findings);
  return merged;
}

}  // namespace proflens::heap
