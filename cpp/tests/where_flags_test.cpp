#include "paths/words.hpp"
#include "tests/support/ask.hpp"

namespace proflens::testing {
namespace {

using Words = std::vector<std::string>;

TEST(CommandLine, SplitsAsAShellDoesButKeepsWindowsPaths) {
  const std::pair<const char*, Words> cases[] = {
      {" a\t'b c'd \"e \\\"f\\\"\" g\\ h", {"a", "b cd", "e \"f\"", "g h"}},
      {"a \\\n b \\\r\n c", {"a", "b", "c"}},
      {R"(C:\new\t \\host\x "C:\a b\" out\ -O2)",
       {R"(C:\new\t)", R"(\\host\x)", R"(C:\a b\)", "out\\", "-O2"}},
      {R"(flags = ["-C", "a=C:\\b"] c,d [e])", {"flags", "=", "-C", R"(a=C:\b)", "c,d", "[e]"}},
      {"a 'still typing", {"a", "still typing"}},
      {"a\\", {"a\\"}},
  };
  for (const auto& [line, words] : cases)
    EXPECT_EQ(paths::split_commands(line), std::vector<Words>{words}) << line;
}

TEST(WhereFlags, GiveTheNameThatTheCompilerStores) {
  const std::pair<const char*, const char*> cases[] = {
      {"-fprofile-instr-generate", "default.profraw"},
      {"-fprofile-instr-generate=", "default.profraw"},
      {"-fprofile-instr-generate=a -fprofile-instr-generate", "default.profraw"},
      {"-fprofile-instr-generate=a=b -fno-profile-generate", "a=b"},
      {"-fprofile-generate=a -fprofile-generate=b/", "b/default_<sig>_0.profraw"},
      {"-fprofile-generate=", "default_<sig>_0.profraw"},
      {"-fprofile-generate -fno-profile-generate", "no path"},
      {"-fcs-profile-generate -fno-profile-generate", "no path"},
      {"-fprofile-instr-generate -fno-profile-instr-generate", "no path"},
      {"-fprofile-generate -fno-profile-generate -fprofile-generate", "default_<sig>_0.profraw"},
      {"-fcs-profile-generate=b -fprofile-instr-generate=a", "b/default_<sig>_0.profraw"},
      {"-fprofile-generate-cold-function-coverage=c", "c/default_<sig>_0.profraw"},
      {"-fprofile-generate -mllvm -profile-correlate=binary", "default_<sig>_0.proflite"},
      {"-fprofile-generate=d -mllvm -debug-info-correlate", "d/default_<sig>_0.profraw"},
      {"-Xclang -fprofile-instrument=llvm", "default_<sig>_0.profraw"},
      {"-fprofile-generate=d -Xclang -fprofile-instrument-path=x", "x"},
      {"clang-cl /O2 /clang:-fprofile-generate=d", "d\\default_<sig>_0.profraw"},
      {"clang++ -I gcc -O2 '-fprofile-generate=a b' -o app", "a b/default_<sig>_0.profraw"},
      {"cmake -DCMAKE_CXX_FLAGS=\"-O2 -fprofile-instr-generate=x\" ..", "x"},
      {"make -C build CFLAGS+=-fprofile-instr-generate=x", "x"},
      {"bazel build --copt=-fprofile-instr-generate=x", "x"},
      {"--coverage -fprofile-instr-generate=x", "x"},
      {"--coverage -Xclang -coverage-data-file -Xclang a.gcda", "a.gcda"},
      {"rustc -C instrument-coverage", "default_<sig>_0_<pid>.profraw"},
      {"RUSTFLAGS='-Cinstrument_coverage=all' cargo test", "default_<sig>_0_<pid>.profraw"},
      {"-Zinstrument-coverage", "default_<sig>_0_<pid>.profraw"},
      {"-Cinstrument-coverage --codegen=instrument-coverage=off", "no path"},
      {"--codegen profile-generate", "default_<sig>_0.profraw"},
      {R"(rustflags = ["-C", "profile-generate=/d"])", "/d/default_<sig>_0.profraw"},
      {"swiftc -profile-generate -profile-coverage-mapping", "default.profraw"},
      {"swift build --enable-code-coverage", "default.profraw"},
      {"xcodebuild -enableCodeCoverage YES", "default.profraw"},
  };
  for (const auto& [flags, path] : cases) EXPECT_EQ(path_of({flags}), path) << flags;
}

TEST(WhereFlags, DependOnTheRelease) {
  const auto in = [](const char* llvm, const char* flags) {
    return path_of({.flags = flags, .release = find_release(llvm)});
  };
  EXPECT_EQ(in("14", "-Cinstrument-coverage"), "default.profraw");
  EXPECT_EQ(in("15", "-Cinstrument-coverage"), "default_<sig>_0_<pid>.profraw");
  EXPECT_EQ(in("3.9", "-fprofile-generate=d"), "d/default.profraw");
  EXPECT_EQ(in("14", "-fprofile-generate -mllvm -debug-info-correlate"), "default_<pid>.proflite");
  expect_reason(remarks_on({.flags = "-fprofile-generate -fprofile-continuous",
                            .release = find_release("20")}),
                PathReason::FlagTooNew,
                "the compiler of LLVM 20 does not know `-fprofile-continuous`")
      .advising("LLVM 21 or later");
  expect_reason(remarks_on({.flags = kFrontEndFlag, .release = find_release("3.8")}),
                PathReason::ReleaseNotModelled,
                "proflens does not know how the runtime of LLVM 3.8 names its files");
  EXPECT_EQ(paths::modelled_releases().front().llvm, "3.9");
  EXPECT_EQ(&paths::modelled_releases().back(), &newest_release());
}

TEST(WhereFlags, MayBuildNoProgramThatWritesARawProfile) {
  expect_reason(remarks_on({"-O2 -fcoverage-mapping -fprofile-use=a"}), PathReason::NotInstrumented,
                "none of these flags makes the program write a profile");
  expect_reason(remarks_on({"-fprofile-generate=a -fprofile-instr-generate"}),
                PathReason::FlagsConflict,
                "the compiler refuses two kinds of instrumentation at once: "
                "`-fprofile-instr-generate` and `-fprofile-generate`");
  expect_reason(remarks_on({"/usr/bin/g++-13 -fprofile-generate"}), PathReason::GcdaPathUnknown,
                "with `gcc -fprofile-generate`, the program writes no .profraw, but a .gcda file "
                "for each object, to a path that was fixed when the object was compiled")
      .advising("--gcda");
  for (const char* flags : {"--coverage", "-fprofile-arcs", "-Zprofile"}) {
    EXPECT_EQ(reasons_of(remarks_on({flags})), Ids{"gcda-path-unknown"}) << flags;
  }
}

TEST(WhereFlags, EarnRemarks) {
  expect_reason(remarks_on({"-fprofile-generate=a.profraw"}), PathReason::FlagTakesDirectory,
                "the value of this flag, \"a.profraw\", is always a directory, although it looks "
                "like a file");
  expect_reason(remarks_on({"swiftc -ir-profile-generate"}), PathReason::DefaultNameInDoubt,
                "proflens does not know the name that Swift gives an IR profile, and shows the one "
                "that clang gives");
  expect_reason(remarks_on({"cargo llvm-cov"}), PathReason::RunnerSetsVariable,
                "`cargo llvm-cov` sets `LLVM_PROFILE_FILE` for the programs that it runs, so this "
                "path holds only when you start the program yourself");
  EXPECT_EQ(reasons_of(remarks_on({"swift test --enable-code-coverage"})),
            (Ids{"runner-sets-variable", "shared-name"}));
  EXPECT_EQ(reasons_of(remarks_on({"swift test -Xswiftc -profile-generate"})), Ids{"shared-name"});
}

TEST(WhereFlags, MayAssignVariablesThatTheEnvironmentOutranks) {
  const char* const line = "LLVM_PROFILE_FILE='a %p' RUSTFLAGS=-Cinstrument-coverage cargo test";
  EXPECT_EQ(path_of({line}), "a <pid>");
  expect_reason(remarks_on({line}), PathReason::VariableAmongFlags,
                "`LLVM_PROFILE_FILE` stands among the flags, and is taken to be set when the "
                "program runs");
  EXPECT_EQ(path_of({.flags = line, .environment = {{"LLVM_PROFILE_FILE", "b"}}}), "b");
}

TEST(WhereFlags, AreSafeToAskAboutWhileTheyAreTyped) {
  const std::string line =
      R"(CFLAGS="-fprofile-instr-generate='\\h\..\C:%12m%t$%' --target=x-windows" ["-C", "a\\"] GCOV_PREFIX=\\ )";
  for (size_t start = 0; start < line.size(); start += 8) {
    for (size_t end = start; end <= line.size(); ++end) {
      const std::string part = line.substr(start, end - start);
      for (const paths::Question& question :
           {paths::Question{.flags = part, .cwd = part}, run_with(part), {.gcda = part}}) {
        const paths::Answer answer = paths::locate_profile(question);
        EXPECT_NE(answer.path.has_value(), answer.findings.reaches(Severity::Error)) << part;
      }
    }
  }
}

}  // namespace
}  // namespace proflens::testing
