#include "paths/build_steps.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

namespace proflens::paths {
namespace {

bool has_extension(std::string_view word, std::initializer_list<std::string_view> extensions) {
  const std::string_view extension = word.substr(std::min(word.rfind('.'), word.size()));
  return !word.starts_with('-') && std::ranges::count(extensions, extension) > 0;
}

bool is_source(std::string_view word) {
  if (word == "$<" || (word.starts_with('$') && (word.contains("SRC") || word.contains("SOURCE"))))
    return true;
  return has_extension(word, {".c", ".cc", ".cpp", ".cxx", ".c++", ".C", ".cppm", ".cu", ".hip",
                              ".i", ".ii", ".m", ".mm", ".rs", ".swift"});
}

bool is_object(std::string_view word) {
  return has_extension(word, {".o", ".obj", ".lo", ".a", ".lib", ".so", ".dylib"}) ||
         word == "$^" || (word.starts_with('$') && word.contains("OBJ"));
}

/// `clang-19`, `/usr/bin/cc`, `x86_64-w64-mingw32-g++.exe` or `$(CXX)`.
bool is_compiler(std::string_view word) {
  if (word.starts_with('-') || word.contains('=')) return false;
  std::string_view program = word.substr(word.find_last_of("/\\") + 1);
  if (program.ends_with(".exe")) program.remove_suffix(4);
  program = program.substr(0, program.find_last_not_of("-.0123456789)}") + 1);
  return program.contains("clang") || program == "rustc" ||
         std::ranges::any_of(std::array{"cc", "++", "CC", "CXX"}, [&](const char* end) {
           return program.ends_with(end) && !is_source(word);
         });
}

}  // namespace

Step step_of_command(const Words& command, bool follows_compiling) {
  if (command.front().ends_with("_link_options") || command.front() == "target_link_libraries")
    return Step::Link;
  // What Cargo, Swift and CMake are given beside their flags says nothing of a step.
  if (std::ranges::none_of(command, is_compiler)) return Step::Any;
  bool has_objects = false;
  std::string_view previous;
  for (const std::string& word : command) {
    if (word == "-c" || word == "/c" || word == "-S" || is_source(word)) return Step::Compile;
    has_objects |= previous != "-o" && is_object(word);
    previous = word;
  }
  return has_objects || follows_compiling ? Step::Link : Step::Any;
}

bool holds_link_flags(std::string_view name) {
  return name.contains("LDFLAGS") || name.contains("LDLIBS") || name.contains("LINKER_FLAGS") ||
         name.contains("LINK_FLAGS") || name.contains("LINKFLAGS") || name.ends_with("ldflags") ||
         name.ends_with("link_args") || name == "--linkopt";
}

bool holds_flags(std::string_view name) {
  return holds_link_flags(name) || name.contains("FLAGS") || name.ends_with("flags") ||
         name.ends_with("_args") || name == "--copt" || name == "--cxxopt";
}

}  // namespace proflens::paths
