#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/bytes/sink.hpp"
#include "sample/examination.hpp"

namespace proflens::sample {

/// The flags of `llvm-profdata show --sample`.
struct ShowOptions {
  /// A whole name, or a context in brackets. Without one, all functions are listed.
  std::string function;
  bool detailed_summary = false;
  bool hot_functions = false;
  uint32_t topn = 0;
  bool symbols = false;
  bool only_sections = false;
};

/// Null if the profile has none of this name.
const Function* find_function(const Profile& profile, std::string_view name);

/// A note if the options name a function that the profile lacks.
Findings remarks_on(const Profile& profile, const ShowOptions& options);

/// What llvm-profdata 22 prints, with names escaped for a terminal. The file must have been read.
void write_show(const Examination& file, const ShowOptions& options, Sink& out);

/// What llvm-profdata 22 prints for `--json`: all functions, or the one that the options name.
void write_show_json(const Profile& profile, const ShowOptions& options, Sink& out);

}  // namespace proflens::sample
