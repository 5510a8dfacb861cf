#pragma once

#include <algorithm>

#include "base/json/declaration.hpp"
#include "instr/model/profile.hpp"

namespace proflens {

/// Context-sensitive records count the same run again, so they are never added to the plain ones.
enum class Layer { Plain, ContextSensitive };
inline constexpr std::string_view kLayerIds[] = {"plain", "context-sensitive"};
constexpr json::Ids json_ids(Layer) { return {"Layer", kLayerIds}; }
constexpr std::string_view name_of(Layer layer) { return json::id_of(layer); }

inline Layer layer_of(const Profile& profile, const Function& function) {
  return profile.is_context_sensitive(function) ? Layer::ContextSensitive : Layer::Plain;
}

inline bool has_layer(const Profile& profile, Layer layer) {
  return std::ranges::any_of(profile.functions, [&](const Function& function) {
    return layer_of(profile, function) == layer;
  });
}

}  // namespace proflens
