#pragma once

#include <functional>

#include "input/found_files.hpp"
#include "program/document.hpp"

// What becomes of each file that a user hands over. One that is found lay in a folder, in an
// archive or among several dropped files; any other was named.
namespace proflens {

/// Only the page opens a report of coverage.
enum class Role { Input, Program, SetAside, CoverageReport };
inline constexpr std::string_view kRoleIds[] = {"input", "program", "set-aside", "coverage-report"};
constexpr json::Ids json_ids(Role) { return {"Role", kRoleIds}; }

/// By its name and its first `kLookedAtBytes`.
Role role_of(std::string_view path, Bytes start, bool is_found);

/// For a file whose start gave it the role of a program, once that is read. A build folder has an
/// object for each source file, and tools without counters.
Role role_of(const json::ProgramReport& program, bool is_found);

/// Whether a profile may be a merge of the runs beside it: it was found, and is no raw profile.
bool may_be_earlier_merge(std::string_view path, bool is_found,
                          const std::function<std::string(uint64_t size)>& read_start);

/// Whether this is the start of an indexed profile with MemProf data.
bool announces_memprof(Bytes file);
/// Whether this is the start of a profile whose program need not have counters.
bool comes_without_counters(Bytes start);

}  // namespace proflens
