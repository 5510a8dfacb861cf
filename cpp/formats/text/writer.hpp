#pragma once

#include <functional>
#include <string_view>

#include "bytes/sink.hpp"
#include "profile/profile.hpp"

namespace proflens::text {

/// Writes one function as llvm-profdata does. `name_of` gives a target's name, or nothing.
void write_record(const Profile& profile, const Function& function,
                  const std::function<std::string_view(uint64_t)>& name_of, Sink& out);

}  // namespace proflens::text
