#pragma once

#include <optional>

#include "instr/formats/context.hpp"
#include "instr/formats/indexed/header.hpp"
#include "instr/formats/raw/part.hpp"
#include "instr/model/profile.hpp"
#include "instr/model/section.hpp"

namespace proflens {

/// What the strict reader made of some bytes.
struct Reading {
  Bytes content;
  FileInfo info;
  Findings findings;
  /// Either the profile, or the fault that stopped the reader.
  std::optional<Profile> profile;
  std::optional<Diagnostic> fault;

  /// Whether the bytes are as a writer left them, for all that the reader can tell.
  bool is_sound() const;
  /// Whether they are a profile that was harmed, and not one beyond proflens or its limits.
  bool is_damaged() const;
  bool stopped_by(Reason reason) const { return fault && fault->reason == reason; }
  /// The raw profile in which the reader stopped, or else the last one, if it has a header.
  std::optional<raw::Part> suspect_part() const;
  std::optional<indexed::Header> indexed_header() const;
  /// The section that holds an offset, as far as the headers say.
  Section section_at(uint64_t offset) const;
};

Reading read_strictly(Bytes content, const Release* consumer = nullptr,
                      const raw::RecordSource* record_source = nullptr,
                      NameCache* name_cache = nullptr);

/// The raw profile that starts at this offset, if a header of a known version stands there.
std::optional<raw::Part> part_at(Bytes content, uint64_t offset);

/// The offset of the first magic number from `from` on, or the size of the content.
uint64_t find_magic(Bytes content, uint64_t from);

}  // namespace proflens
