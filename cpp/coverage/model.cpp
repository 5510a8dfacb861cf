#include "coverage/model.hpp"

#include <algorithm>

namespace proflens::coverage {

std::span<const Region> Function::regions_in(FileId id) const {
  return std::ranges::equal_range(regions, id, {}, &Region::file_id);
}

std::span<const Branch> Function::branches_in(FileId id) const {
  return std::ranges::equal_range(branches, id, {}, &Branch::file_id);
}

Position Function::start() const {
  const auto body = regions_in(main_file_id);
  return body.empty() ? Position() : body.front().start;
}

}  // namespace proflens::coverage
