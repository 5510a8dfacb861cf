#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/bytes/buffer.hpp"
#include "base/diagnostics/result.hpp"
#include "input/found_files.hpp"

namespace proflens::cli {

struct WeightedPath {
  std::string path;
  uint64_t weight = 1;
  bool is_found = false;
  /// The bytes of a pipe, for a command that reads its inputs more than once.
  std::shared_ptr<const Buffer> kept;
};

struct ProgramPath {
  std::string path;
  /// It lay in a folder, and is set aside unless it turns out to be instrumented and linked.
  bool is_found = false;
  uint64_t size = 0;
};

struct InputSet {
  std::vector<WeightedPath> files;
  std::vector<ProgramPath> programs;
  std::vector<SetAsideFile> set_aside;
};

/// Whether a command has a use for programs. If not, they are files like any other.
enum class Programs { Unwanted, Wanted };

/// Whether a file such as "a.profraw.zst" stands for what is inside it.
enum class Compressed { Opened, Closed };

/// Puts the files of each directory and named archive in its place, in the order of their names. A
/// file that is named is an input each time. One that is found is an input once, unless it is named
/// too, is one of the `outputs`, or is set aside.
InputSet gather_inputs(std::vector<WeightedPath> named, const std::vector<std::string>& outputs,
                       Programs programs = Programs::Unwanted,
                       Compressed compressed = Compressed::Opened);

/// Whether the path is that of a directory or an archive.
bool stands_for_several(const std::string& path);

/// For a command that takes one profile: the path, ready to be read, or that of the one profile in
/// an archive.
std::string sole_input(const std::string& path);

/// For a command that needs counters: sets aside the sample and heap profiles that were found.
InputSet without_other_profiles(InputSet inputs);

bool may_be_earlier_merge(const WeightedPath& file);

/// Reads those that can be read only once.
void keep_pipes(std::vector<WeightedPath>& files);
Result<Bytes> read_input(const WeightedPath& file, Buffer& buffer);

}  // namespace proflens::cli
