// Each reads one encoding into an empty profile, and notes the layout as far as it gets.
#pragma once

#include "base/bytes/bytes.hpp"
#include "base/diagnostics/findings.hpp"
#include "base/diagnostics/result.hpp"
#include "sample/formats/layout.hpp"
#include "sample/model/profile.hpp"

namespace proflens::sample {

Result<> read_text(Bytes file, Layout& layout, Profile& profile, Findings& findings);
/// The three encodings with LLVM's magic number.
Result<> read_binary(Bytes file, Layout& layout, Profile& profile, Findings& findings);
Result<> read_gcc(Bytes file, Layout& layout, Profile& profile, Findings& findings);

/// `read_binary` calls it once it has seen the version.
Result<> read_extbinary(Bytes file, Layout& layout, Profile& profile, Findings& findings);

}  // namespace proflens::sample
