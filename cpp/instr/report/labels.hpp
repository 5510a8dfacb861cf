#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/json/property.hpp"
#include "base/names/symbol_name.hpp"
#include "instr/doctor/examination.hpp"
#include "instr/explore/totals.hpp"

// The words that the page and the terminal both use for a file and its parts.
namespace proflens {

/// "raw version 10", "text", "empty".
std::string format_label(const FileInfo& info, const Findings& findings);
std::string_view instrumentation_label(uint64_t flags);
/// "IR, context-sensitive".
std::string kind_label(uint64_t flags);
std::string_view first_counter_label(const Profile& profile);
/// For functions without counts. In an IR profile they may have run, inlined.
std::string_view never_run_label(const Profile& profile);
std::string_view site_label(ValueKind kind);
/// A target's readable name, or the sizes that a bucket stands for.
std::string value_label(const Profile& profile, ValueKind kind, uint64_t value);

/// What the file holds besides counters. It must have a profile.
std::vector<Property> properties_of(const Examination& file, const ProfileTotals& totals);

}  // namespace proflens
