#pragma once

#include <string_view>

namespace proflens::demangling {

// Whether a `_Z` symbol stays within kMaxCxxExpandedSize once its substitutions, template
// parameters and packs are written out. Ten bytes can double the output, and __cxa_demangle can be
// neither limited nor stopped, so this has to be known before the call. False when in doubt. The
// symbol must be within kMaxCxxSymbolSize, which bounds the recursion here too.
bool cxx_expansion_is_bounded(std::string_view symbol);

}  // namespace proflens::demangling
