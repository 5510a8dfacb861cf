#include "heap/model/sites.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "base/bytes/numbers.hpp"

namespace proflens::heap {
namespace {

constexpr double kColdDensity = 0.05;
constexpr double kColdLifetime = 200'000;

void add(const Profile& profile, const Allocation& allocation, uint64_t times, Site& site) {
  constexpr std::pair<Field, std::optional<uint64_t> Site::*> kSums[] = {
      {Field::AllocCount, &Site::allocations},
      {Field::TotalSize, &Site::total_size},
      {Field::TotalLifetime, &Site::total_lifetime},
      {Field::TotalLifetimeAccessDensity, &Site::total_density},
      {Field::TotalAccessCount, &Site::accesses}};
  site.stack = allocation.stack;
  for (const auto& [field, sum] : kSums) {
    if (const auto value = profile.value_of(allocation, field))
      site.*sum = saturating_add((site.*sum).value_or(0), saturating_multiply(*value, times));
  }
  site.histogram.resize(std::max(site.histogram.size(), allocation.histogram.size()));
  for (size_t index = 0; index < allocation.histogram.size(); ++index)
    site.histogram[index] = saturating_add(site.histogram[index], allocation.histogram[index]);
}

/// A function that is inlined into itself has the allocation once for each of its frames.
uint64_t copies_in(const Record& record, StackId stack, const Stacks& stacks) {
  uint64_t copies = 0;
  for (bool goes_on = true; goes_on && stack != kEmptyStack;
       stack = stacks.nodes()[stack].callers) {
    const Frame& frame = stacks.frames()[stacks.nodes()[stack].frame];
    if (frame.id == record.function) ++copies;
    goes_on = frame.is_inlined;
  }
  return std::max<uint64_t>(copies, 1);
}

/// How often each was measured: two runs can give the very same figures.
std::map<Allocation, uint64_t> distinct_allocations(const Profile& profile) {
  std::map<Allocation, uint64_t> all;
  for (const Record& record : profile.records) {
    std::map<Allocation, uint64_t> own;
    for (const Allocation& allocation : record.allocations) ++own[allocation];
    for (const auto& [allocation, count] : own) {
      const uint64_t copies = copies_in(record, allocation.stack, profile.stacks);
      uint64_t& times = all[allocation];
      times = std::max(times, (count + copies - 1) / copies);
    }
  }
  return all;
}

}  // namespace

std::optional<double> Site::mean_lifetime() const {
  if (!total_lifetime || !allocations) return std::nullopt;
  return fraction(*total_lifetime, *allocations);
}

std::optional<double> Site::mean_density() const {
  if (!total_density || !allocations) return std::nullopt;
  return fraction(*total_density, *allocations) / 100;
}

std::optional<bool> Site::is_cold() const {
  if (!mean_lifetime() || !mean_density()) return std::nullopt;
  return *mean_density() < kColdDensity && *mean_lifetime() >= kColdLifetime;
}

std::vector<Site> sites_of(const Profile& profile) {
  std::map<StackId, Site> by_stack;
  if (profile.is_raw) {
    for (const Record& run : profile.records) {
      for (const Allocation& one : run.allocations) add(profile, one, 1, by_stack[one.stack]);
    }
  } else {
    for (const auto& [one, times] : distinct_allocations(profile))
      add(profile, one, times, by_stack[one.stack]);
  }
  std::vector<Site> sites;
  sites.reserve(by_stack.size());
  for (auto& [stack, site] : by_stack) sites.push_back(std::move(site));
  std::ranges::stable_sort(sites, std::greater(), &Site::total_size);
  return sites;
}

ContextSummary summarize(const Profile& profile) {
  ContextSummary summary;
  std::vector<bool> is_seen(profile.stacks.nodes().size());
  for (const Record& record : profile.records) {
    for (const Allocation& allocation : record.allocations) {
      if (is_seen[allocation.stack]) continue;
      is_seen[allocation.stack] = true;
      Site site;
      add(profile, allocation, 1, site);
      const bool is_cold = site.is_cold().value_or(false);
      ++summary.contexts;
      summary.cold_contexts += is_cold ? 1 : 0;
      uint64_t& largest = is_cold ? summary.largest_cold : summary.largest_warm;
      largest = std::max(largest, site.total_size.value_or(0));
    }
  }
  return summary;
}

}  // namespace proflens::heap
