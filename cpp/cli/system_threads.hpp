#pragma once

#include <cstdint>

#include "base/bytes/threads.hpp"

namespace proflens::cli {

/// How many to use, if the user asks for this many. 0 chooses by the machine.
size_t thread_count(uint32_t requested);

/// Starts threads for each step, and makes do with those that the system grants. What a step
/// throws reaches the caller.
class SystemThreads : public Threads {
 public:
  explicit SystemThreads(size_t count) : count_(count) {}

  size_t count() const override { return count_; }
  void share(size_t items, const Step& work, const Step& in_turn) const override;

 private:
  size_t count_;
};

}  // namespace proflens::cli
