#pragma once

#include <cstddef>
#include <functional>

namespace proflens {

/// The threads that the host lends to a large step. This base has only the caller's.
class Threads {
 public:
  /// `thread` is below `count()`, and tells whose scratch memory the step may use.
  using Step = std::function<void(size_t item, size_t thread)>;

  virtual ~Threads() = default;
  virtual size_t count() const { return 1; }

  /// Runs `work` for each item, side by side. The same thread then runs `in_turn` for that item,
  /// if it is given: one at a time, and in the order of the items.
  virtual void share(size_t items, const Step& work, const Step& in_turn) const {
    for (size_t item = 0; item < items; ++item) {
      work(item, 0);
      if (in_turn) in_turn(item, 0);
    }
  }

  void both(const std::function<void()>& one, const std::function<void()>& other) const {
    share(2, [&](size_t item, size_t) { item == 0 ? one() : other(); }, {});
  }

  /// These, if there is enough to do to repay starting them.
  const Threads& for_functions(size_t functions) const;
};

inline const Threads kOneThread;

inline const Threads& Threads::for_functions(size_t functions) const {
  constexpr size_t kFewestShared = 4096;
  return functions < kFewestShared ? kOneThread : *this;
}

}  // namespace proflens
