#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/bytes/buffer.hpp"
#include "instr/doctor/salvage/salvage.hpp"
#include "instr/formats/context.hpp"
#include "instr/model/profile.hpp"

namespace proflens {

/// All that was learnt about one input.
struct Examination {
  std::string name;
  uint64_t size = 0;
  FileInfo info;
  Findings findings;
  /// Present if the file was read to its end, which it can be in spite of an error.
  std::optional<Profile> profile;
  /// Present if the file is damaged and some of its functions are whole.
  std::optional<Salvage> salvage;
  /// What a gzip stream gave, if that is what the offsets of the findings count.
  std::optional<Buffer> inflated;

  /// The bytes that the findings point into, given those that were examined.
  Bytes content_in(Bytes file) const { return inflated ? inflated->bytes() : file; }
};

struct ExamineOptions {
  const Release* consumer = nullptr;
  /// Set by a command that has nothing to work on without this file.
  bool empty_is_error = false;
  /// Among the inputs of a merge, an idle run or an odd name misleads nobody.
  bool check_health = true;
  /// A run without counts is usual in a test suite. Only if all are like it is that a finding.
  bool is_among_others = false;
  /// For raw profiles that hold only counters. Without it, they are refused.
  const raw::RecordSource* record_source = nullptr;
  /// Saves time if further runs of the same programs follow.
  NameCache* name_cache = nullptr;
};

/// Reads a file and says what is wrong with it. The name never decides how it is read.
Examination examine(std::string_view name, Bytes file, const ExamineOptions& options = {});

/// For a gzip stream that `unwrap` has refused after it gave these bytes.
Examination examine_broken_gzip(Diagnostic fault, Bytes inflated);

/// For a file whose bytes the host could not hand over.
Examination not_examined(std::string_view name, uint64_t size, Diagnostic why);

}  // namespace proflens
