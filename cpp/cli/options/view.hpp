#pragma once

#include "cli/options/common.hpp"
#include "cli/view_command.hpp"

// The options of `view`.
namespace proflens::cli {

inline CLI::App* add_view(CLI::App& app, ViewCommand& view) {
  CLI::App* command = app.add_subcommand("view", "Open the page on files (in the npm package)");
  command->add_option("inputs", view.inputs, "Profiles, programs, sources, archives and folders")
      ->required()
      ->take_all();
  command->add_option("--port", view.port, "The port on 127.0.0.1 (any free one)")->type_name("N");
  command->add_flag_callback(
      "--no-open", [&view] { view.opens_browser = false; }, "Only print the address");
  return command;
}

}  // namespace proflens::cli
