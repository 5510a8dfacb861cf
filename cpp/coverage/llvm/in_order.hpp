#pragma once

#include <functional>

#include "base/bytes/sink.hpp"
#include "base/bytes/threads.hpp"

namespace proflens::coverage::llvm_cov {

/// Where one item's text goes.
struct Draft {
  Sink& out;
  /// The text has grown too large to wait in memory. The writer may stop: it will be called again.
  const bool& is_dropped;
};

inline constexpr bool kNeverDropped = false;

/// Renders items side by side, and writes them in their order. Memory does not grow with the size
/// of the output: a large item waits for its turn, and then goes straight to `out`.
void write_in_order(size_t items, const Threads& threads, Sink& out,
                    const std::function<void(size_t item, Draft draft)>& render);

}  // namespace proflens::coverage::llvm_cov
