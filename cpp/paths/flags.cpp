#include "paths/flags.hpp"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <utility>

#include "paths/words.hpp"

namespace proflens::paths {
namespace {

struct Spelling {
  std::string_view name;
  FlagKind kind;
};

constexpr Spelling kSpellings[] = {
    {"-fprofile-instr-generate", FlagKind::FrontEnd},
    {"-fprofile-generate", FlagKind::Ir},
    {"-fcs-profile-generate", FlagKind::ContextSensitive},
    {"-fprofile-generate-cold-function-coverage", FlagKind::ColdFunctions},
    {"-profile-generate", FlagKind::SwiftCoverage},
    {"--enable-code-coverage", FlagKind::SwiftCoverage},
    {"-ir-profile-generate", FlagKind::SwiftIr},
    {"-cs-profile-generate", FlagKind::SwiftIr},
};

/// The values of `-Xclang -fprofile-instrument=`.
constexpr Spelling kInstrumentValues[] = {
    {"clang", FlagKind::FrontEnd},
    {"llvm", FlagKind::Ir},
    {"csllvm", FlagKind::ContextSensitive},
};

bool is_any(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, word) != choices.end();
}

bool remove_prefix(std::string_view& word, std::string_view prefix) {
  if (!word.starts_with(prefix)) return false;
  word.remove_prefix(prefix.size());
  return true;
}

/// `name` or `name=value`.
struct Assignment {
  explicit Assignment(std::string_view word) : name(word.substr(0, word.find('='))) {
    if (name.size() < word.size()) value = word.substr(name.size() + 1);
  }

  std::string_view name;
  std::optional<std::string> value;
};

System system_of_target(std::string_view triple) {
  if (triple.contains("-apple-")) return System::Apple;
  return triple.contains("-windows") || triple.contains("-mingw") ? System::Windows : System::Other;
}

/// `gcc`, `/usr/bin/g++-13` or `arm-none-eabi-gcc`.
bool is_gcc(std::string_view program) {
  program = program.substr(0, program.find_last_not_of("-.0123456789") + 1);
  return is_any(program.substr(program.rfind('-') + 1), {"gcc", "g++", "gfortran"});
}

class FlagReader {
 public:
  Flags read(std::string_view line) && {
    for (const Words& command : split_commands(line)) read_command(command);
    if (flags_.system == System::Unknown) flags_.system = hinted_system_;
    flags_.optimises |= flags_.optimises_when_linking && link_has_level_;
    return std::move(flags_);
  }

 private:
  static constexpr size_t kAnyObject = 0;
  static constexpr size_t kLinking = 1;

  void enter(Step step) {
    step_ = step;
    group_ = step == Step::Any ? kAnyObject : step == Step::Link ? kLinking : ++last_group_;
    flags_.tells_of_compiling |= step == Step::Compile;
  }

  void read_command(const Words& command) {
    if (command.size() > 2 && is_any(command[0], {"set", "SET"}) && holds_flags(command[1])) {
      // CMake's way to assign.
      enter(Step::Any);
      for (size_t index = 2; index < command.size(); ++index)
        read_value(command[index], holds_link_flags(command[1]));
      return;
    }
    // In a makefile, the rest of the line is the variable's value.
    const std::string_view first = command.front();
    const std::string_view variable = first.substr(0, first.find_first_of("+:?="));
    const bool assigns =
        command.size() > 1 && (is_any(command[1], {"=", "+=", ":=", "?="}) ||
                               (first.contains('=') && command[1].starts_with('-')));
    const bool links = assigns && holds_link_flags(variable);
    flags_.tells_of_compiling |= assigns && holds_flags(variable) && !links;
    enter(links ? Step::Link : step_of_command(command, last_group_ > kLinking));
    read_words(command);
  }

  void read_value(std::string_view text, bool links) {
    constexpr int kDeepest = 4;
    if (depth_ == kDeepest) return;
    const auto outer = std::pair(step_, group_);
    if (links) enter(Step::Link);
    flags_.tells_of_compiling |= step_ != Step::Link;
    ++depth_;
    for (const Words& words : split_commands(text)) read_words(words);
    --depth_;
    std::tie(step_, group_) = outer;
  }

  void read_words(const Words& words) {
    std::string previous;
    for (const std::string& word : words) {
      // These only hand the next word on.
      if (word == "-Xclang" || word == "-Xswiftc") continue;
      read_word(word, previous);
      previous = word;
    }
  }

  void read_word(std::string_view word, std::string_view previous) {
    if (is_any(previous, {"-C", "-Z", "--codegen"}) && !word.starts_with('-')) {
      return read_rust_option(word, std::string(previous) + " " + std::string(word));
    }
    if (is_any(previous, {"-target", "--target", "-triple"})) {
      flags_.system = system_of_target(word);
    } else if (previous == "-coverage-data-file") {
      flags_.gcda = word;
    } else if (previous == "-enableCodeCoverage" && word == "YES") {
      add(FlagKind::SwiftCoverage, "-enableCodeCoverage YES");
      flags_.runner = "xcodebuild test";
    } else if (previous == "cargo" && word == "llvm-cov") {
      flags_.runner = "cargo llvm-cov";
      add(FlagKind::RustCoverage, flags_.runner);
    } else if (previous == "swift" && word == "test") {
      is_swift_test_ = true;
    } else if (std::string_view option = word; remove_prefix(option, "-C") ||
                                               remove_prefix(option, "-Z") ||
                                               remove_prefix(option, "--codegen=")) {
      read_rust_option(option, std::string(word));
    } else {
      if (!remove_prefix(word, "/clang:")) remove_prefix(word, "-clang:");
      read_option(word);
      read_backend_option(word);
      read_program(word, previous);
    }
  }

  void read_option(std::string_view word) {
    const auto [name, value] = Assignment(word);
    if (is_swift_test_ && name == "--enable-code-coverage") flags_.runner = "swift test";
    if (const auto* known = std::ranges::find(kSpellings, name, &Spelling::name);
        known != std::end(kSpellings)) {
      if (known->kind == FlagKind::Ir && flags_.is_gcc == true) {
        flags_.gcov_flag = "gcc -fprofile-generate";
      } else {
        add(known->kind, std::string(word), value);
      }
    } else if (name == "-fprofile-instrument") {
      const auto* kind = std::ranges::find(kInstrumentValues, value.value_or(""), &Spelling::name);
      if (kind != std::end(kInstrumentValues)) add(kind->kind, std::string(word));
    } else if (name == "-fprofile-instrument-path" && step_ != Step::Link) {
      flags_.exact_pattern = value;
    } else if (name == "-fno-profile-instr-generate") {
      cancel(FlagKind::FrontEnd);
    } else if (name == "-fno-profile-generate") {
      cancel(FlagKind::Ir);
      cancel(FlagKind::ContextSensitive);
    } else if (name == "-fprofile-continuous" && step_ != Step::Link) {
      flags_.continuous = flags_.relocates_counters = true;
    } else if (name.starts_with("-O") || name.starts_with("/O")) {
      (step_ == Step::Link ? link_has_level_ : flags_.optimises) =
          !is_any(name.substr(2), {"0", "d"});
    } else if (name.starts_with("-flto")) {
      flags_.optimises_when_linking = true;
    } else if (is_any(name, {"-fprofile-sample-use", "-fauto-profile"})) {
      flags_.uses_sample_profile = true;
    } else if (is_any(name, {"--coverage", "-coverage", "-fprofile-arcs"})) {
      flags_.gcov_flag = name;
    } else if (name == "-coverage-data-file") {
      flags_.gcda = value;
    } else if (value) {
      read_assignment(name, *value);
    }
  }

  void read_assignment(std::string_view name, const std::string& value) {
    if (name == "--target") {
      flags_.system = system_of_target(value);
    } else if (is_any(name, {kProfileFile, kGcovPrefix, kGcovPrefixStrip, kTmpdir})) {
      flags_.environment[std::string(name)] = value;
    } else if (name.starts_with("-DCMAKE_BUILD_TYPE")) {
      flags_.optimises |= value != "Debug";
    } else if (holds_flags(name)) {
      read_value(value, holds_link_flags(name));
    }
  }

  /// Options of LLVM and of the linker, which come wrapped in many ways.
  void read_backend_option(std::string_view word) {
    const bool is_on = !word.ends_with("=false") && !word.ends_with("=0");
    if (word.contains("-runtime-counter-relocation")) flags_.relocates_counters = is_on;
    if (word.contains("-debug-info-correlate") || word.contains("-profile-correlate=")) {
      flags_.correlates = is_on;
    }
    if (const size_t at = word.rfind("-build-id"); at != word.npos) {
      flags_.has_binary_id = !word.substr(at).starts_with("-build-id=none");
    }
  }

  void read_program(std::string_view word, std::string_view previous) {
    std::string_view program = word.substr(word.find_last_of("/\\=") + 1);
    if (program.ends_with(".exe") || program == "clang-cl") hinted_system_ = System::Windows;
    if (is_any(program, {"xcrun", "xcodebuild", "-arch"}) || word.contains("/Xcode.app/") ||
        word.contains("MacOSX") || word.starts_with("-mmacos") || word.starts_with("-mios")) {
      hinted_system_ = System::Apple;
    }
    // A compiler is named before its options; after them, such a word is a directory.
    if (word.starts_with('-') || previous.starts_with('-')) return;
    if (program.ends_with(".exe")) program.remove_suffix(4);
    if (is_gcc(program)) flags_.is_gcc = true;
    if (program.starts_with("clang")) flags_.is_gcc = false;
  }

  void read_rust_option(std::string_view option, std::string text) {
    const auto [spelt, value] = Assignment(option);
    std::string name(spelt);
    std::ranges::replace(name, '_', '-');
    if (name == "instrument-coverage") {
      add(FlagKind::RustCoverage, std::move(text));
      if (value && is_any(*value, {"n", "no", "off", "false", "0"})) cancel(FlagKind::RustCoverage);
    } else if (name == "profile-generate") {
      add(FlagKind::RustIr, std::move(text), value);
    } else if (name == "profile") {
      flags_.gcov_flag = "-Z profile";
    } else if (name == "profile-emit") {
      flags_.gcda = value;
    } else {
      read_backend_option(option);
    }
  }

  void add(FlagKind kind, std::string text, std::optional<std::string> value = std::nullopt) {
    const auto last = last_of_kind_.find({group_, kind});
    if (last != last_of_kind_.end() && flags_.instrumenting[last->second].text == text) {
      flags_.instrumenting[last->second].is_cancelled = false;
      return;
    }
    cancel(kind);
    last_of_kind_[{group_, kind}] = flags_.instrumenting.size();
    flags_.instrumenting.push_back({kind, std::move(text), std::move(value), false, step_, group_});
  }

  void cancel(FlagKind kind) {
    const auto last = last_of_kind_.find({group_, kind});
    if (last != last_of_kind_.end()) flags_.instrumenting[last->second].is_cancelled = true;
  }

  Flags flags_;
  std::map<std::pair<size_t, FlagKind>, size_t> last_of_kind_;
  System hinted_system_ = System::Unknown;
  Step step_ = Step::Any;
  size_t group_ = kAnyObject;
  size_t last_group_ = kLinking;
  bool is_swift_test_ = false;
  bool link_has_level_ = false;
  int depth_ = 0;
};

}  // namespace

Flags read_flags(std::string_view command_line) { return FlagReader().read(command_line); }

}  // namespace proflens::paths
