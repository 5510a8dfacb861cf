#pragma once

#include <vector>

#include "coverage/model.hpp"

namespace proflens::coverage::browse {

/// The tests that would show a condition to decide the result alone: one if it pairs with a test
/// that ran, and otherwise two. None if constants rule it out. The mapping does not tell whether
/// the program can give the conditions these values together.
std::vector<TestVector> tests_to_cover(const Decision& decision, uint32_t condition);

}  // namespace proflens::coverage::browse
