#include "cli/correlation.hpp"

#include <set>
#include <stdexcept>

#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/wording.hpp"
#include "cli/file_status.hpp"
#include "cli/input.hpp"
#include "cli/input_set.hpp"
#include "cli/unzstd.hpp"
#include "input/kinds.hpp"

namespace proflens::cli {

Correlation::Correlation(const std::vector<std::string>& flagged) : correlator_(host_unzstd()) {
  for (const std::string& path : flagged) {
    if (status_of(path).kind == FileStatus::Unreachable)
      throw std::runtime_error(path + ": " + message_of(Diagnostic(FileReason::NoSuchFile)));
    // A dSYM is a folder.
    const InputSet found = gather_inputs({{path}}, {}, Programs::Wanted);
    if (found.programs.empty()) {
      throw std::runtime_error(path +
                               ": --binary-file and --debug-info take a program, its debug file or "
                               "its dSYM, and this is none that can be read");
    }
    for (const ProgramPath& program : found.programs) add_named(program.path);
  }
}

void Correlation::add_named(const std::string& path) {
  correlator_.add_named(path, files_.emplace_back(path));
}

bool Correlation::add_if_program(const std::string& path) {
  // A pipe can be read only once.
  if (has_profile_extension(path) || path == "-" || status_of(path).kind != FileStatus::Regular)
    return false;
  if (!program::is_readable(as_bytes(read_start(path, kProgramMarkBytes)))) return false;
  add_named(path);
  return true;
}

void Correlation::add_found(const std::vector<SetAsideFile>& files) {
  for (const auto& [name, size] : files) correlator_.add(name, files_.emplace_back(name, size));
}

void Correlation::drop_used(std::vector<SetAsideFile>& files) const {
  if (!correlator_.was_asked()) return;
  std::set<std::string> paths;
  // A flag can name by another path what was found too.
  std::set<FileId> ids;
  for (const ProgramFile& file : files_) {
    if (!correlator_.has_used(file)) continue;
    paths.insert(file.path());
    if (const FileId id = status_of(file.path()).id; id.is_known()) ids.insert(id);
  }
  std::erase_if(files, [&](const SetAsideFile& file) {
    return paths.contains(file.name) || ids.contains(status_of(file.name).id);
  });
}

}  // namespace proflens::cli
