#pragma once

#include <map>
#include <memory>

#include "program/dwarf/unit.hpp"

namespace proflens::program::dwarf {

/// With split DWARF a program has only the skeleton of each unit, which names a file with the rest.
class SplitFiles {
 public:
  SplitFiles(ByteSource& program, Unzstd unzstd) : program_(&program), unzstd_(unzstd) {}

  /// The rest of a skeleton. Nothing for any other unit, or if that rest was taken before.
  Result<std::optional<Unit>> take_rest_of(const Unit& skeleton);

 private:
  struct File {
    explicit File(Sections read)
        : sections(std::move(read)), abbreviations(sections.abbreviations) {}

    Sections sections;
    Abbreviations abbreviations;
    /// By their ids. One that has been taken is nothing.
    std::map<uint64_t, std::optional<Unit>> units;
  };

  Result<File*> open(ByteSource& source);

  ByteSource* program_;
  Unzstd unzstd_;
  std::map<ByteSource*, std::unique_ptr<File>> files_;
};

}  // namespace proflens::program::dwarf
