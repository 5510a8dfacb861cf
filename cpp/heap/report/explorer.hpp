// The allocation sites of a heap profile, for the page, the terminal and scripts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json/property.hpp"
#include "heap/model/frame_names.hpp"
#include "heap/model/sites.hpp"
#include "tables/listing.hpp"

// docs/json.md explains the fields.
namespace proflens::json {

struct HeapSummary {
  uint32_t version = 0;
  uint64_t sites = 0;
  Count allocations{};
  Count total_size{};
  std::optional<uint64_t> cold_sites;
  std::vector<std::string> build_ids;
  std::vector<Property> properties;
  JSON_FIELDS(HeapSummary, version, sites, allocations, total_size, cold_sites, build_ids,
              properties)
};

struct SiteFigures {
  uint32_t id = 0;
  std::string function;
  std::optional<Count> total_size;
  double share = 0;
  std::optional<Count> allocations;
  std::optional<double> mean_lifetime_ms;
  std::optional<double> access_density;
  std::optional<Count> accesses;
  std::optional<std::string_view> coldness;
  JSON_FIELDS(AllocationSiteRow, id, function, total_size, share, allocations, mean_lifetime_ms,
              access_density, accesses, coldness)
};

struct StackFrame {
  std::string function;
  std::optional<std::string> name;
  std::string place;
  JSON_FIELDS(StackFrame, function, name, place)
};

struct AllocationSite {
  Spliced<SiteFigures> figures;
  std::vector<StackFrame> stack;
  std::vector<Count> histogram;
  JSON_FIELDS(AllocationSite, figures, stack, histogram)
};

}  // namespace proflens::json

namespace proflens::heap {

enum class SiteOrder { Size, Count, Lifetime, Coldness };

inline constexpr std::string_view kSiteOrderIds[] = {"size", "count", "lifetime", "coldness"};
constexpr json::Ids json_ids(SiteOrder) { return {"SiteOrder", kSiteOrderIds}; }

json::HeapSummary summary_json(const Profile& profile);

/// The profile must outlive it, and it must outlive its listings.
class Explorer {
 public:
  explicit Explorer(const Profile& profile);

  const Profile& profile() const { return profile_; }
  FrameNames& names() { return names_; }

  /// Keeps the sites that have the search in the name of some frame.
  Listing<json::SiteFigures> sites(SiteOrder order, std::string_view search = "") const;
  bool has(uint32_t site) const { return site < sites_.size(); }
  /// The innermost frame first.
  Listing<json::StackFrame> stack_of(uint32_t site) const;
  json::AllocationSite describe(uint32_t site) const;

 private:
  json::SiteFigures figures_of(uint32_t site) const;
  json::StackFrame frame_json(FrameId id) const;
  /// For each stack, whether it has such a frame.
  std::vector<bool> stacks_matching(std::string_view search) const;

  const Profile& profile_;
  std::vector<Site> sites_;
  uint64_t total_size_ = 0;
  FrameNames names_;
};

}  // namespace proflens::heap
