#pragma once

#include <cstdint>
#include <optional>

#include "base/diagnostics/diagnostic.hpp"
#include "base/releases.hpp"
#include "instr/model/format.hpp"

namespace proflens {

/// The oldest indexed version that proflens writes, which is that of LLVM 3.9.
inline constexpr uint32_t kOldestWrittenVersion = 4;

/// Why `consumer` cannot read this version, if it cannot. `offset` is that of the version word, and
/// `is_supported` says whether proflens can read it.
std::optional<Diagnostic> judge_version(Format format, uint32_t version, uint64_t offset,
                                        const Release& consumer, bool is_supported);

/// Adds the fact that advises a conversion, if proflens writes for this consumer.
Diagnostic offering_conversion(Diagnostic refusal, const Release& consumer);

/// For a version whose layout proflens does not have.
Diagnostic unsupported_version(Format format, uint32_t version, uint64_t offset);

}  // namespace proflens
