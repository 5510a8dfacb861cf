#pragma once

#include <span>

#include "instr/catalogue/reasons.hpp"

namespace proflens::catalogue {

std::span<const ReasonEntry> version_reasons();
std::span<const ReasonEntry> raw_reasons();
std::span<const ReasonEntry> indexed_reasons();
std::span<const ReasonEntry> text_reasons();
std::span<const ReasonEntry> cause_reasons();
std::span<const ReasonEntry> merge_reasons();
std::span<const ReasonEntry> comparison_reasons();

}  // namespace proflens::catalogue
