#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "heap/model/profile.hpp"
#include "input/byte_map.hpp"
#include "input/kinds.hpp"
#include "instr/doctor/examination.hpp"
#include "sample/examination.hpp"

namespace proflens {

/// All that was learnt about a profile of any kind. The name, the format and the findings are those
/// of the examination, whose own `profile` is one of counters.
struct Inspection : Examination {
  Inspection() = default;
  Inspection(Examination file) : Examination(std::move(file)) {}

  /// Null unless it is a sample profile, and could be read.
  const sample::Profile* sample_profile() const {
    return samples && samples->is_read ? &samples->profile : nullptr;
  }
  /// Whether it has anything that replacing it would lose.
  bool has_content() const;

  std::optional<sample::Examination> samples;
  /// Of a raw heap profile, or the MemProf section of an indexed one.
  std::optional<heap::Profile> heap;
};

/// By its content, which may be inside gzip. Only an empty file goes by its name.
Kind kind_of_input(std::string_view name, Bytes file);

/// Reads a file as what it is, and says what is wrong with it.
Inspection inspect(std::string_view name, Bytes file, const ExamineOptions& options = {});

/// An error for a file that is sound, and has no allocation sites to show.
std::optional<Diagnostic> why_no_heap_data(const Inspection& file);

/// The map of the bytes that a file's findings point into. Both must outlive it.
ByteMap map_of(const Inspection& file, Bytes bytes);

}  // namespace proflens
