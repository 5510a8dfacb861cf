#pragma once

#include <string>
#include <utility>

#include "paths/locate.hpp"
#include "tests/support/expect.hpp"

namespace proflens::testing {

inline constexpr const char* kFrontEndFlag = "-fprofile-instr-generate";

inline std::string path_of(paths::Question question) {
  return paths::locate_profile(std::move(question)).path.value_or("no path");
}

inline Findings remarks_on(paths::Question question) {
  return paths::locate_profile(std::move(question)).findings;
}

/// A front-end build that is run with this LLVM_PROFILE_FILE.
inline paths::Question run_with(const std::string& pattern, std::string_view llvm = "22") {
  return {.flags = kFrontEndFlag,
          .environment = {{"LLVM_PROFILE_FILE", pattern}},
          .release = find_release(llvm)};
}

}  // namespace proflens::testing
