#pragma once

#include <functional>
#include <string_view>

#include "base/bytes/sink.hpp"
#include "instr/model/profile.hpp"

namespace proflens::text {

/// Writes one function as llvm-profdata does. `name_of` gives a target's name, or nothing.
void write_record(const Profile& profile, const Function& function,
                  const std::function<std::string_view(uint64_t)>& name_of, Sink& out);

/// Writes a whole profile, sorted by name and then hash. A name's records must be adjacent and in
/// the order of their hashes. Only functions and `vtable_names` are written by name as targets.
void write(const Profile& profile, Sink& out);

/// Removes from the traces what `write` could not name, and returns how many entries that was.
uint64_t drop_undefined_from_traces(Profile& profile);

using TargetCounts = std::array<uint64_t, kValueKinds.size()>;

/// Makes unknown the targets that `write` could not name, as they will be when they are read back.
/// Returns how many that was of each kind.
TargetCounts forget_undefined_targets(Profile& profile);

/// A name that would be read back as something else, or nothing.
std::string_view unwritable_name(const Profile& profile);

}  // namespace proflens::text
