#include "cli/system_threads.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace proflens::cli {
namespace {

class Turns {
 public:
  /// False if some thread has failed, so that the turn may never come.
  bool wait_for(size_t item) {
    // A turn is often over sooner than a sleeping core wakes up.
    const auto patience = std::chrono::steady_clock::now() + std::chrono::microseconds(500);
    while (current_ != item && std::chrono::steady_clock::now() < patience) {
      std::this_thread::yield();
    }
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return current_ == item || failure_; });
    return !failure_;
  }

  void pass() {
    const std::scoped_lock lock(mutex_);
    ++current_;
    changed_.notify_all();
  }

  void fail() {
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
    changed_.notify_all();
  }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<size_t> current_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

size_t thread_count([[maybe_unused]] uint32_t requested) {
#ifdef __EMSCRIPTEN__
  return 1;
#else
  constexpr size_t kMostThreads = 256;
  // Each merger has sums of its own, so one thread for each of many cores would multiply memory.
  constexpr size_t kMostByDefault = 8;
  if (requested > 0) return std::min<size_t>(requested, kMostThreads);
  return std::clamp<size_t>(std::thread::hardware_concurrency(), 1, kMostByDefault);
#endif
}

void SystemThreads::share(size_t items, const Step& work, const Step& in_turn) const {
  std::atomic<size_t> next = 0;
  Turns turns;
  const auto take_items = [&](size_t thread) {
    try {
      for (size_t item = next++; item < items; item = next++) {
        work(item, thread);
        if (!in_turn) continue;
        if (!turns.wait_for(item)) return;
        in_turn(item, thread);
        turns.pass();
      }
    } catch (...) {
      next = items;
      turns.fail();
    }
  };
  std::vector<std::thread> others;
  for (size_t thread = 1; thread < std::min(count_, items); ++thread) {
    try {
      others.emplace_back(take_items, thread);
    } catch (const std::system_error&) {
      break;
    }
  }
  take_items(0);
  for (std::thread& other : others) other.join();
  turns.rethrow_failure();
}

}  // namespace proflens::cli
