#include "workspace/roles.hpp"

#include "input/kinds.hpp"
#include "instr/doctor/resemblance.hpp"
#include "instr/formats/indexed/layout.hpp"
#include "instr/formats/signature.hpp"

namespace proflens {

Role role_of(std::string_view path, Bytes start, bool is_found) {
  if (has_profile_extension(path)) return Role::Input;
  // CMake builds programs there to try the compiler, with the project's flags, and no targets.
  const bool is_cmakes_own =
      is_found && (path.starts_with("CMakeFiles/") || path.contains("/CMakeFiles/"));
  if (!is_cmakes_own && kind_of(start) == Kind::Program && program::is_readable(start))
    return Role::Program;
  // As an input, a file that is no profile gets an error that says what it is.
  return is_found && is_set_aside(path, start, may_be_profile) ? Role::SetAside : Role::Input;
}

Role role_of(const json::ProgramReport& program, bool is_found) {
  return !is_found || (program.instrumented && program.linked) ? Role::Program : Role::SetAside;
}

bool announces_memprof(Bytes file) {
  Buffer inflated;
  const Bytes start = inflated_start(file, kPreambleBytes, inflated);
  const auto signature = signature_of(start);
  return signature && signature->format == Format::Indexed && start.size() >= kPreambleBytes &&
         (load<uint64_t>(&start[8]) & flags::kMemProf) != 0;
}

bool comes_without_counters(Bytes start) {
  Buffer inflated;
  const Kind kind = kind_of(inflated_start(start, kLookedAtBytes, inflated));
  return kind == Kind::SampleProfile || kind == Kind::HeapProfile || announces_memprof(start);
}

bool may_be_earlier_merge(std::string_view path, bool is_found,
                          const std::function<std::string(uint64_t size)>& read_start) {
  if (!is_found || path.ends_with(".profraw")) return false;
  const auto signature = signature_of(as_bytes(read_start(sizeof(uint64_t))));
  return !signature || signature->format != Format::Raw;
}

}  // namespace proflens
