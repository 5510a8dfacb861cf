#pragma once

#include <expected>
#include <utility>

#include "base/diagnostics/diagnostic.hpp"

namespace proflens {

template <typename T = void>
using Result = std::expected<T, Diagnostic>;

using Failure = std::unexpected<Diagnostic>;

[[gnu::cold]] inline Failure fail(Diagnostic&& diagnostic) {
  return Failure(std::move(diagnostic));
}

}  // namespace proflens

/// The value of a Result, or a return from the calling function with its diagnostic.
#define TRY(...)                                          \
  ({                                                      \
    auto tried_ = (__VA_ARGS__);                          \
    if (!tried_) [[unlikely]]                             \
      return ::proflens::fail(std::move(tried_).error()); \
    *std::move(tried_);                                   \
  })
