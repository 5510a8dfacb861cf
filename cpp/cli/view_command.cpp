#include "cli/view_command.hpp"

#ifdef __EMSCRIPTEN__

#include <emscripten.h>

#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/wording.hpp"
#include "base/json/writer.hpp"
#include "cli/file_status.hpp"
#include "cli/input_set.hpp"
#include "cli/program_file.hpp"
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

}  // namespace

/// Called for each load of the page, which so shows the runs that have come since.
extern "C" EMSCRIPTEN_KEEPALIVE const char* gather_viewed_paths() {
  InputSet found = gather_inputs(viewed, {}, Programs::Wanted);
  GatheredPaths paths;
  for (WeightedPath& file : found.files) paths.inputs.push_back(std::move(file.path));
  for (const ProgramPath& program : found.programs) {
    // Objects are most of a build folder, and the page would fetch them only to set them aside.
    ProgramFile file(program.path);
    if (!program.is_found || ProgramDocument(program.path, file).report().linked)
      paths.inputs.push_back(program.path);
  }
  for (SetAsideFile& file : found.set_aside) paths.set_aside.push_back(std::move(file.name));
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
