#include "cli/progress.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/escape.hpp"
#include "cli/descriptors.hpp"
#include "cli/terminal.hpp"

namespace proflens::cli {
namespace {

using namespace std::chrono_literals;

/// Shorter work would only flicker.
constexpr auto kQuietStart = 500ms;
constexpr auto kBetweenDrawings = 100ms;

/// A terminal that has gone is no reason to stop the work.
void draw(const std::string& line) { write_all(STDERR_FILENO, as_bytes("\r\x1b[K" + line)); }

}  // namespace

Progress::Progress(std::string verb, uint64_t files)
    : verb_(is_watched() ? std::move(verb) : ""),
      files_(files),
      next_drawing_(start_ + kQuietStart) {}

void Progress::count_file() {
  if (verb_.empty()) return;
  const std::scoped_lock drawing(lock_);
  // Some work reads a file again.
  done_ = std::min(done_ + 1, files_);
  const Clock::time_point now = Clock::now();
  if (now < next_drawing_) return;
  next_drawing_ = now + kBetweenDrawings;
  was_drawn_ = is_on_screen_ = true;
  draw(fmt::format("{}: {} of {} files", verb_, done_, files_));
}

void Progress::clear() {
  if (std::exchange(is_on_screen_, false)) draw("");
}

void Progress::sum_up(const std::string& summary) {
  const std::chrono::duration<double> taken = Clock::now() - start_;
  is_on_screen_ = false;
  if (was_drawn_) draw(fmt::format("{}, in {:.1f} s\n", escaped(summary), taken.count()));
}

}  // namespace proflens::cli
