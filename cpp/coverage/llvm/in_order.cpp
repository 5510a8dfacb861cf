#include "coverage/llvm/in_order.hpp"

#include <string>
#include <vector>

namespace proflens::coverage::llvm_cov {
namespace {

constexpr size_t kMostWaitingBytes = size_t{4} << 20;

struct Waiting {
  std::string text;
  bool is_dropped = false;
  Sink sink{[this](Bytes bytes) {
              is_dropped = is_dropped || bytes.size() > kMostWaitingBytes - text.size();
              if (!is_dropped) text += as_text(bytes);
            },
            size_t{1} << 14};
};

}  // namespace

void write_in_order(size_t items, const Threads& threads, Sink& out,
                    const std::function<void(size_t item, Draft draft)>& render) {
  if (threads.count() == 1) {
    for (size_t item = 0; item < items; ++item) render(item, {out, kNeverDropped});
    return;
  }
  std::vector<Waiting> by_thread(threads.count());
  threads.share(
      items,
      [&](size_t item, size_t thread) {
        Waiting& waiting = by_thread[thread];
        waiting.text.clear();
        waiting.is_dropped = false;
        render(item, {waiting.sink, waiting.is_dropped});
        waiting.sink.flush();
      },
      [&](size_t item, size_t thread) {
        if (by_thread[thread].is_dropped) return render(item, {out, kNeverDropped});
        out << by_thread[thread].text;
      });
}

}  // namespace proflens::coverage::llvm_cov
