#include "workspace/intake.hpp"

#include "input/kinds.hpp"
#include "instr/doctor/resemblance.hpp"

namespace proflens {
namespace {

/// As an input, a file that is no profile gets an error that says what it is.
Role role_of_other(bool is_found) { return is_found ? Role::SetAside : Role::Input; }

}  // namespace

Role role_of(std::string_view path, Bytes start, bool is_found) {
  if (has_profile_extension(path)) return Role::Input;
  if (kind_of(start) == Kind::Program && program::is_readable(start)) return Role::Program;
  return role_of_other(is_found && is_set_aside(path, start, may_be_profile));
}

Role role_of(const json::ProgramReport& program, bool is_found) {
  const bool is_shown = is_found
                            ? program.instrumented && program.linked
                            : program.instrumented || program.status == json::FileStatus::Error;
  return is_shown ? Role::Program : role_of_other(is_found);
}

}  // namespace proflens
