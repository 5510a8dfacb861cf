#pragma once

#include "base/diagnostics/diagnostic.hpp"

namespace proflens {

/// The page of the manual that has more, or nothing. Kinds of profile share codes, so a reason
/// whose id begins with a kind leads to that kind's page.
inline std::string_view manual_page_of(const Diagnostic& diagnostic) {
  const std::string_view id = entry_of(diagnostic.reason).id;
  if (id.starts_with("sample-")) return "samples";
  if (id.starts_with("heap-")) return "heap";
  if (id == "coverage-too-low" || id == "nothing-to-gate" || id == "gate-in-doubt")
    return "coverage";
  return entry_of(diagnostic.code()).manual_page;
}

}  // namespace proflens
