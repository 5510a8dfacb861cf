#include "cli/view_command.hpp"

#ifdef __EMSCRIPTEN__

#include <emscripten.h>

#include <set>

#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/wording.hpp"
#include "base/json/writer.hpp"
#include "cli/file_status.hpp"
#include "cli/input_set.hpp"
#include "cli/measuring.hpp"
#include "cli/program_file.hpp"
#include "coverage/report/path_ends.hpp"
#include "program/document.hpp"

// node-view.js has this.
extern "C" void node_serve(int port, bool opens_browser);

namespace proflens::cli {
namespace {

struct GatheredPaths {
  std::vector<std::string> inputs;
  std::vector<std::string> set_aside;
  JSON_FIELDS(GatheredPaths, inputs, set_aside)
};

std::vector<WeightedPath> viewed;

/// Of the files that the programs' mappings have, whatever their extensions.
std::set<std::string, std::less<>> source_names_in(const std::vector<ProgramPath>& programs) {
  const Measurement measured = measure(
      {.programs = programs}, {.needs_profile = false, .needs_decisions = false}, kOneThread);
  std::set<std::string, std::less<>> names;
  if (!measured.coverage) return names;
  for (const coverage::SourceFile& file : measured.coverage->files)
    names.emplace(coverage::report::name_of_file(file.path));
  return names;
}

}  // namespace

/// Called for each load of the page, which so shows the runs that have come since.
extern "C" EMSCRIPTEN_KEEPALIVE const char* gather_viewed_paths() {
  InputSet found = gather_inputs(viewed, {}, Programs::Wanted);
  GatheredPaths paths;
  for (WeightedPath& file : found.files) paths.inputs.push_back(std::move(file.path));
  for (const ProgramPath& program : found.programs) {
    // Objects are most of a build folder, and the page would fetch them only to set them aside.
    // A debug file stays, though it may have no counters: runs can need it for correlation.
    ProgramFile file(program.path);
    if (!program.is_found || ProgramDocument(program.path, file).report().linked)
      paths.inputs.push_back(program.path);
  }
  const std::set<std::string, std::less<>> sources = source_names_in(found.programs);
  for (SetAsideFile& file : found.set_aside) {
    const bool is_source = sources.contains(coverage::report::name_of_file(file.name));
    (is_source ? paths.inputs : paths.set_aside).push_back(std::move(file.name));
  }
  static std::string answer;
  answer = json::text_of(paths);
  return answer.c_str();
}

ExitStatus ViewCommand::run() const {
  for (const std::string& input : inputs) {
    const FileStatus::Kind kind = status_of(input).kind;
    if (input == "-" || kind == FileStatus::Other)
      throw UsageError(input + ": view takes files and folders, so save this to a file first");
    if (kind == FileStatus::Unreachable)
      throw std::runtime_error(input + ": " + message_of(Diagnostic(FileReason::NoSuchFile)));
    viewed.push_back({input});
  }
  node_serve(port, opens_browser);
  return Fine;
}

}  // namespace proflens::cli

#else

proflens::cli::ExitStatus proflens::cli::ViewCommand::run() const {
  throw UsageError(
      "view needs the command of the npm package, which has the page. Without Node, open "
      "proflens-viewer.html of the release in a browser, and drop the files on it");
}

#endif
