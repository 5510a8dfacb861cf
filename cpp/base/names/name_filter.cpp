#include "base/names/name_filter.hpp"

namespace proflens {

Result<NameFilter> NameFilter::compile(const std::string& wanted, const std::string& unwanted) {
  constexpr std::string_view kOption = "name pattern";
  NameFilter filter;
  if (!wanted.empty()) filter.wanted_ = TRY(Pattern::compile(wanted, kOption));
  if (!unwanted.empty()) filter.unwanted_ = TRY(Pattern::compile(unwanted, kOption));
  return filter;
}

bool NameFilter::accepts(std::string_view name) const {
  return (!wanted_ || wanted_->is_found_in(name)) && (!unwanted_ || !unwanted_->is_found_in(name));
}

}  // namespace proflens
