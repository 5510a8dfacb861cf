#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "instr/explore/layer.hpp"

namespace proflens {

/// Which table a page wants, in the words of the JSON. Each table reads the fields that it needs.
struct ListingRequest {
  std::string table;
  std::string layer;
  /// A kind of value.
  std::string kind;
  std::string search;
  std::string sort;
  bool descending = false;
  std::string filter;
  /// The number of a group, a trace or a change.
  uint32_t subject = 0;
};

/// The value of an enumeration that has this id, or else its first.
template <typename Enumeration>
Enumeration named(std::span<const std::string_view> ids, std::string_view id) {
  const auto found = std::ranges::find(ids, id);
  return static_cast<Enumeration>(found == ids.end() ? 0 : found - ids.begin());
}

inline Layer layer_named(std::string_view id) {
  return id == name_of(Layer::ContextSensitive) ? Layer::ContextSensitive : Layer::Plain;
}

}  // namespace proflens
