#pragma once

#include "base/json/schema.hpp"

namespace proflens {

/// The JSON Schema of every document that the command writes.
json::Schema published_schema();

}  // namespace proflens
