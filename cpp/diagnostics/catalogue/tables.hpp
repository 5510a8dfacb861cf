#pragma once

#include <span>
#include <string_view>

#include "diagnostics/reason.hpp"

namespace proflens::catalogue {

inline constexpr std::string_view kDamageAdvice =
    "the file was damaged after it was written, or by a fault in the program: copy it again in "
    "binary mode, or run the program again";

std::span<const ReasonEntry> version_reasons();
std::span<const ReasonEntry> file_reasons();
std::span<const ReasonEntry> raw_reasons();
std::span<const ReasonEntry> indexed_reasons();
std::span<const ReasonEntry> text_reasons();
std::span<const ReasonEntry> cause_reasons();
std::span<const ReasonEntry> other_file_reasons();
std::span<const ReasonEntry> path_reasons();
std::span<const ReasonEntry> merge_reasons();
std::span<const ReasonEntry> comparison_reasons();
std::span<const ReasonEntry> transport_reasons();

}  // namespace proflens::catalogue
