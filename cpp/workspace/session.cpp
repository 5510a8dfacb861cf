#include "workspace/session.hpp"

#include <algorithm>

#include "report/bytes.hpp"
#include "report/function_json.hpp"

namespace proflens {
namespace {

SortKey sort_key_named(std::string_view name) {
  constexpr std::string_view kNames[] = {"file", "name", "counters", "first", "max", "total"};
  const auto* const found = std::ranges::find(kNames, name);
  return found == std::end(kNames) ? SortKey::File : static_cast<SortKey>(found - kNames);
}

}  // namespace

void Session::close() {
  table_.reset();
  map_.reset();
  file_ = {};
}

std::optional<std::span<uint8_t>> Session::reserve(uint64_t size) {
  close();
  return input_.renew(size);
}

std::string Session::open(const std::string& name, const std::string& llvm) {
  close();
  file_ = examine(name, input_.bytes(), {.reader = find_release(llvm)});
  if (file_.profile) table_.emplace(*file_.profile);
  return to_text(file_json(file_));
}

std::string Session::functions(const std::string& search, const std::string& sort, bool descending,
                               uint32_t first, uint32_t count) {
  std::span<const uint32_t> matches;
  if (table_) matches = table_->select({search, sort_key_named(sort), descending});
  Json rows = Json::array();
  for (const uint32_t index : Page{first, count}.of(matches)) {
    rows.push_back(row_json(*file_.profile, index));
  }
  return to_text({{"total", matches.size()}, {"rows", std::move(rows)}});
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
