#pragma once

#include <set>
#include <string>
#include <string_view>

#include "instr/merge/merger.hpp"

namespace proflens {

/// Finds what is wrong with files only when they are taken together, by a dry run of their merge.
/// A file with a fault of its own is passed over.
class CrossCheck {
 public:
  /// With several files, each was examined as one among others, however many can be read.
  explicit CrossCheck(bool are_several = true, const raw::RecordSource* record_source = nullptr);

  void add(std::string_view name, Bytes bytes);
  /// For a file that `examine` has seen already.
  void add(const Examination& file, Bytes bytes);
  Findings finish();

 private:
  bool are_several_;
  Merger merger_;
  InputId inputs_ = 0;
  /// Functions that some file has already been warned about.
  std::set<std::string> saturated_;
};

}  // namespace proflens
