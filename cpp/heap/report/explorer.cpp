#include "heap/report/explorer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "base/names/symbol_name.hpp"
#include "tables/named_rows.hpp"

namespace proflens::heap {
namespace {

uint64_t sum_of(const std::vector<Site>& sites, std::optional<uint64_t> Site::* figure) {
  uint64_t sum = 0;
  for (const Site& site : sites) sum = saturating_add(sum, (site.*figure).value_or(0));
  return sum;
}

/// The larger comes first.
std::pair<double, double> rank_of(const Site& site, SiteOrder order) {
  if (order == SiteOrder::Count) return {static_cast<double>(site.allocations.value_or(0)), 0};
  if (order == SiteOrder::Lifetime) return {site.mean_lifetime().value_or(0), 0};
  if (order == SiteOrder::Coldness)
    return {site.is_cold() == true ? 1 : 0, -site.mean_density().value_or(0)};
  return {};
}

std::string module_label(const Profile& profile, uint32_t module) {
  constexpr size_t kShownDigits = 8;
  const std::string& id = profile.modules[module].build_id;
  return id.empty() ? "module " + std::to_string(module + 1)
                    : to_hex(as_bytes(id)).substr(0, kShownDigits);
}

}  // namespace

json::HeapSummary summary_json(const Profile& profile) {
  const std::vector<Site> sites = sites_of(profile);
  json::HeapSummary summary{.version = profile.version,
                            .sites = sites.size(),
                            .allocations = {sum_of(sites, &Site::allocations)},
                            .total_size = {sum_of(sites, &Site::total_size)}};
  if (sites.empty() || sites[0].is_cold().has_value())
    summary.cold_sites = std::ranges::count(sites, true, &Site::is_cold);
  for (const Module& module : profile.modules) {
    if (!module.build_id.empty()) summary.build_ids.push_back(to_hex(as_bytes(module.build_id)));
  }
  const auto add = [&](std::string_view label, uint64_t count) {
    summary.properties.push_back({label, std::to_string(count)});
  };
  add(profile.is_raw ? "Runs in the file" : "Functions with MemProf data", profile.records.size());
  if (profile.data_accesses)
    add("Static data with accesses", profile.data_accesses->sampled.size());
  if (!profile.modules.empty() && !profile.modules[0].build_id.empty())
    summary.properties.push_back({"Binary id of the program", summary.build_ids[0]});
  return summary;
}

Explorer::Explorer(const Profile& profile)
    : profile_(profile),
      sites_(sites_of(profile)),
      total_size_(sum_of(sites_, &Site::total_size)),
      names_(profile) {}

json::StackFrame Explorer::frame_json(FrameId id) const {
  const Frame& frame = profile_.stacks.frames()[id];
  json::StackFrame json;
  if (!profile_.is_raw) {
    json.function = fmt::format("{:#018x}", frame.id);
    json.place = fmt::format("line +{}, column {}{}", frame.line_offset, frame.column,
                             frame.is_inlined ? ", inlined" : "");
  } else if (frame.module == kNoModule) {
    json.function = json.place = fmt::format("{:#x}", frame.id);
  } else {
    json.function = json.place =
        fmt::format("{} at {:#x}", module_label(profile_, frame.module), frame.id);
  }
  if (const std::string_view name = names_.of(id); !name.empty()) {
    json.name = name;
    json.function = function_label(name);
  }
  return json;
}

json::SiteFigures Explorer::figures_of(uint32_t id) const {
  const Site& site = sites_[id];
  const std::vector<FrameId> frames = profile_.stacks.frames_of(site.stack);
  // A raw stack begins inside the allocator, and the program is the first module.
  auto own = std::ranges::find_if(frames, [&](FrameId frame) {
    return !profile_.is_raw || profile_.stacks.frames()[frame].module == 0;
  });
  if (own == frames.end()) own = frames.begin();
  // Sites in one helper differ by their callers.
  constexpr int kShownFrames = 4;
  std::string label;
  for (auto frame = own; frame != frames.end() && frame - own < kShownFrames; ++frame)
    label += (label.empty() ? "" : " ← ") + frame_json(*frame).function;

  const auto count = [](uint64_t value) { return Count{value}; };
  return {.id = id,
          .function = std::move(label),
          .total_size = site.total_size.transform(count),
          .share = fraction(site.total_size.value_or(0), total_size_),
          .allocations = site.allocations.transform(count),
          .mean_lifetime_ms = site.mean_lifetime(),
          .access_density = site.mean_density(),
          .accesses = site.accesses.transform(count),
          .coldness = site.is_cold().transform(
              [](bool is_cold) -> std::string_view { return is_cold ? "cold" : "not cold"; })};
}

std::vector<bool> Explorer::stacks_matching(std::string_view search) const {
  NamedRows frames(profile_.stacks.frames().size(),
                   [&](uint32_t frame) { return names_.of(frame); });
  RowNumbers matching = frames.in_order(false);
  frames.keep_matches(search, matching);
  const auto& nodes = profile_.stacks.nodes();
  std::vector<bool> matches(nodes.size());
  for (StackId stack = 1; stack < nodes.size(); ++stack)
    matches[stack] =
        matches[nodes[stack].callers] || std::ranges::binary_search(matching, nodes[stack].frame);
  return matches;
}

Listing<json::SiteFigures> Explorer::sites(SiteOrder order, std::string_view search) const {
  RowNumbers rows(sites_.size());
  std::iota(rows.begin(), rows.end(), 0);
  if (!search.empty()) {
    const std::vector<bool> matches = stacks_matching(search);
    std::erase_if(rows, [&](uint32_t row) { return !matches[sites_[row].stack]; });
  }
  std::ranges::stable_sort(rows, std::greater(),
                           [&](uint32_t row) { return rank_of(sites_[row], order); });
  const size_t size = rows.size();
  using enum ColumnType;
  return {{{"function", "Allocated in", Function},
           {"total_size", "Bytes", Count},
           {"share", "Share", Share},
           {"allocations", "Allocations", Count},
           {"mean_lifetime_ms", "Mean lifetime (ms)", Number},
           {"access_density", "Accesses per byte and second", Detail},
           {"accesses", "Accesses", Detail},
           {"coldness", "Coldness", Text}},
          size,
          [this, rows = std::move(rows)](size_t index) { return figures_of(rows[index]); }};
}

Listing<json::StackFrame> Explorer::stack_of(uint32_t site) const {
  const std::vector<FrameId> frames = profile_.stacks.frames_of(sites_[site].stack);
  using enum ColumnType;
  return {{{"function", "Function", Function},
           {"name", "Stored name", Detail},
           {"place", "Place", Text}},
          frames.size(),
          [this, frames](size_t index) { return frame_json(frames[index]); }};
}

json::AllocationSite Explorer::describe(uint32_t site) const {
  json::AllocationSite json{{figures_of(site)}, stack_of(site).rows().rows};
  for (const uint64_t count : sites_[site].histogram) json.histogram.push_back({count});
  return json;
}

}  // namespace proflens::heap
