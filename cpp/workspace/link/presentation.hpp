#pragma once

#include <string>
#include <string_view>

#include "instr/report/json.hpp"
#include "workspace/link/shared_report.hpp"

// A shared report in this release's words.
namespace proflens::link {

Json shared_json(const SharedReport& report);
/// For a bug tracker. All text of the user's stands in code blocks.
std::string shared_markdown(const SharedReport& report, std::string_view link);

}  // namespace proflens::link
