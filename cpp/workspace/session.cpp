#include "workspace/session.hpp"

#include <algorithm>

#include "instr/report/bytes.hpp"
#include "instr/report/explore.hpp"

namespace proflens {

void Session::close() {
  table_.reset();
  explorer_.reset();
  map_.reset();
  file_ = {};
}

std::optional<std::span<uint8_t>> Session::reserve(uint64_t size) {
  close();
  return input_.renew(size);
}

std::string Session::open(const std::string& name, const std::string& llvm, bool is_among_others) {
  close();
  file_ = examine(name, input_.bytes(),
                  {.consumer = find_release(llvm), .is_among_others = is_among_others});
  if (file_.profile) table_.emplace(explorer_.emplace(*file_.profile));
  return to_text(file_json(file_));
}

Listing Session::listing(const ListingRequest& request) {
  if (!explorer_) return {};
  const Profile& profile = *file_.profile;
  const Layer layer = layer_named(request.layer);
  const auto kind = named<ValueKind>(kValueKindIds, request.kind);
  if (request.table == "functions") {
    return function_listing(
        profile, table_->select({request.search, named<SortKey>(kSortKeyIds, request.sort),
                                 request.descending,
                                 named<FunctionFilter>(kFunctionFilterIds, request.filter)}));
  }
  if (request.table == "groups" && explorer_->groups(layer).has(request.subject)) {
    return group_listing(*explorer_, layer, request.subject);
  }
  if (request.table == "sites") return site_listing(*explorer_, layer, kind);
  if (request.table == "values") return value_listing(*explorer_, layer, kind);
  if (request.table == "trace" && request.subject < profile.traces.size()) {
    return trace_listing(profile, profile.traces[request.subject]);
  }
  return {};
}

std::string Session::overview(const std::string& layer) {
  return explorer_ ? to_text(overview_json(*explorer_, layer_named(layer))) : "null";
}

std::string Session::treemap(const std::string& layer, uint32_t group, uint32_t skipped) {
  return explorer_ ? to_text(treemap_json(*explorer_, layer_named(layer), group, skipped)) : "null";
}

template <typename Describe>
std::string Session::about_function(uint32_t id, Describe describe) const {
  if (!file_.profile || id >= file_.profile->functions.size()) return "null";
  return to_text(describe(*file_.profile, file_.profile->functions[id]));
}

std::string Session::function_detail(uint32_t id) const {
  return about_function(id, [&](auto& profile, auto&) { return detail_json(profile, id); });
}

std::string Session::counters(uint32_t id, uint32_t first, uint32_t count) const {
  return about_function(id, [&](auto&... of) { return counters_json(of..., {first, count}); });
}

std::string Session::bitmap(uint32_t id, uint32_t first, uint32_t count) const {
  return about_function(id, [&](auto&... of) { return bitmap_json(of..., {first, count}); });
}

std::string Session::value_sites(uint32_t id, uint32_t first, uint32_t count) const {
  return about_function(id, [&](auto&... of) { return sites_json(of..., {first, count}); });
}

const ByteMap& Session::map() {
  if (!map_) map_ = map_of(file_, input_.bytes());
  return *map_;
}

std::string Session::byte_map() { return to_text(regions_json(map())); }

std::string Session::byte_window(double offset, uint32_t length) {
  return to_text(window_json(map(), {static_cast<uint64_t>(std::max(offset, 0.0)), length}));
}

}  // namespace proflens
