#pragma once

#include <set>
#include <string>

#include "merge/merger.hpp"

namespace proflens {

/// Finds what is wrong with files only when they are taken together, by a dry run of their merge.
class CrossCheck {
 public:
  CrossCheck();

  /// `file` is what `examine` made of the bytes. One with a fault of its own is passed over.
  void add(const Examination& file, Bytes bytes);
  Findings finish();

 private:
  Merger merger_;
  InputId inputs_ = 0;
  /// Functions that some file has already been warned about.
  std::set<std::string> saturated_;
};

}  // namespace proflens
