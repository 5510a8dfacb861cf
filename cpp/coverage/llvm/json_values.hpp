#pragma once

#include "base/bytes/sink.hpp"
#include "coverage/llvm/summary.hpp"
#include "coverage/segments.hpp"

// The leaves of llvm-cov's JSON.
namespace proflens::coverage::llvm_cov {

/// Writes the commas between the items of an array.
class Items {
 public:
  explicit Items(Sink& out) : out_(out) {}

  Sink& next() { return std::exchange(is_first_, false) ? out_ : out_ << ","; }

 private:
  Sink& out_;
  bool is_first_ = true;
};

void write_value(std::string_view text, Sink& out);
void write_value(const Segment& segment, Sink& out);
void write_value(const Region& region, Sink& out);
void write_value(const Branch& branch, Sink& out);
void write_value(const Decision& decision, Sink& out);
void write_value(const Summary& summary, Sink& out);

}  // namespace proflens::coverage::llvm_cov
