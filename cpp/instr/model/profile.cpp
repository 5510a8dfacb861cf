#include "instr/model/profile.hpp"

#include <algorithm>

namespace proflens {

bool Profile::has_uniformity() const {
  return std::ranges::any_of(functions, &Function::has_uniformity);
}

Extras& Profile::own_extras(Function& function) {
  if (function.extras == 0) {
    function.extras = static_cast<uint32_t>(extras.size());
    extras.emplace_back();
  }
  return extras[function.extras];
}

void Profile::set_bitmap(Function& function, Bytes bitmap) {
  if (bitmap.empty()) return;
  Extras& more = own_extras(function);
  more.first_bitmap_byte = bitmaps.size();
  more.bitmap_size = static_cast<uint32_t>(bitmap.size());
  bitmaps.insert(bitmaps.end(), bitmap.begin(), bitmap.end());
}

void Profile::set_sites(Function& function, const SiteCounts& counts) {
  if (counts == SiteCounts{}) return;
  Extras& more = own_extras(function);
  more.first_site = sites.size();
  more.site_counts = counts;
  sites.resize(sites.size() + static_cast<size_t>(total_of(counts)));
}

void Profile::add_value(const Function& function, ValueKind kind, uint32_t site, ValueCount value) {
  Site& owner = sites[sites_of(function, kind).data() - sites.data() + site];
  if (owner.value_count++ == 0) owner.first_value = values.size();
  values.push_back(value);
}

}  // namespace proflens
