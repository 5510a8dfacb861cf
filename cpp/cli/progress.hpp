#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

namespace proflens::cli {

/// A line on a terminal that counts the files of long work, and is gone when this is.
class Progress {
 public:
  /// `verb` is as in "merging". Without one, nothing is shown.
  Progress(std::string verb, uint64_t files);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  /// Any thread may call it.
  void count_file();
  void clear();
  /// Ends work that showed progress with this line and the time that it took.
  void sum_up(const std::string& summary);

 private:
  using Clock = std::chrono::steady_clock;

  std::string verb_;
  uint64_t files_;
  Clock::time_point start_ = Clock::now();
  std::mutex lock_;
  uint64_t done_ = 0;
  Clock::time_point next_drawing_;
  bool was_drawn_ = false;
  bool is_on_screen_ = false;
};

}  // namespace proflens::cli
