#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/bytes/threads.hpp"
#include "instr/formats/name_reader.hpp"
#include "instr/merge/input_metadata.hpp"
#include "instr/merge/program_cache.hpp"

// Checks a raw file in full, without making a Profile of it and without adding anything.
namespace proflens {

/// One profile of the file, and the program that it is a run of.
struct CheckedPart {
  CheckedRun run;
  KnownProgram* program;
  /// Owns `program` if that was not in the cache.
  std::unique_ptr<KnownProgram> new_program;
};

/// All that it takes to add the file. It points into the file's bytes and into the cache.
struct CheckedFile {
  FileInfo info;
  Findings findings;
  InputMetadata metadata;
  std::vector<CheckedPart> parts;
};

/// Decodes the programs that the cache lacks, which adds their names to the reader's table.
/// `context` must have the file's signature.
Result<CheckedFile> check_raw_file(Bytes file, ReadContext context, const ProgramCache& cache,
                                   NameReader& names, const Threads& threads);

/// The same, but gives nothing if the cache lacks a program. It only reads the cache and the names,
/// so threads may do this side by side.
Result<std::optional<CheckedFile>> check_raw_file_if_cached(Bytes file, ReadContext context,
                                                            const ProgramCache& cache,
                                                            const NameTable& names);

}  // namespace proflens
