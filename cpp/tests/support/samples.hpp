#pragma once

#include <string_view>

#include "tests/support/indexed_builder.hpp"
#include "tests/support/raw_builder.hpp"

// Small profiles that leave no section empty.
namespace proflens::testing {

RawProfile full_raw_profile(uint32_t version = 11);
IndexedProfile full_indexed_profile(uint32_t version = 14);
std::string_view full_text_profile();

}  // namespace proflens::testing
