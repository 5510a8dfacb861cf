#pragma once

#include <string_view>

#include "base/diagnostics/findings.hpp"
#include "coverage/mapping/records.hpp"
#include "instr/formats/name_reader.hpp"

namespace proflens::coverage {

/// Finds names by their NameRefs. The profile has those of all that could run, so a program's own,
/// which take long to inflate, are read only once another is asked for.
class FunctionNames {
 public:
  FunctionNames(const NameTable& of_profile, const Threads& threads);

  /// These must last while its names are asked for. Damage to them goes into `findings`.
  void begin_program(const program::Image& image, ByteSource& file, const Records& records,
                     Findings& findings);
  /// Empty if the program lacks it too. It lasts as long as this object and the profile.
  std::string_view find(uint64_t name_ref);

 private:
  Result<> read(const program::Image& image);

  const NameTable& of_profile_;
  NameTable of_programs_;
  NameReader reader_;
  /// Null once its names are read.
  const program::Image* image_ = nullptr;
  ByteSource* file_ = nullptr;
  Findings* findings_ = nullptr;
};

}  // namespace proflens::coverage
