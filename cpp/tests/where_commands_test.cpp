#include "tests/support/ask.hpp"

namespace proflens::testing {
namespace {

TEST(WhereCommands, AFlagThatOnlyLinksNeverOverridesTheCompiledName) {
  const char* const cmake_variables =
      "set(CMAKE_C_FLAGS \"${CMAKE_C_FLAGS} -fprofile-instr-generate=x\")\n"
      "set(CMAKE_EXE_LINKER_FLAGS \"-s -fprofile-instr-generate=y\")";
  const std::vector<const char*> builds = {
      "CFLAGS=-fprofile-instr-generate=x LDFLAGS=-fprofile-instr-generate make",
      "./configure CFLAGS=-fprofile-instr-generate=x LDFLAGS='-s -fprofile-generate=y'",
      ("cmake -DCMAKE_C_FLAGS=-fprofile-instr-generate=x "
       "-DCMAKE_EXE_LINKER_FLAGS=-fprofile-generate"),
      "CFLAGS += -O2 -fprofile-instr-generate=x\nLDFLAGS += -s -fprofile-instr-generate\n",
      "LDFLAGS=-s -fprofile-instr-generate=y\r\nCFLAGS=-g -fprofile-instr-generate=x\r\n",
      "bazel build --copt=-fprofile-instr-generate=x --linkopt=-fprofile-instr-generate=y",
      "clang -c a.c -fprofile-instr-generate=x && clang a.o -fprofile-instr-generate -o a",
      "clang -c a.c -fprofile-instr-generate=x;clang a.o -fprofile-generate=y -o a",
      "clang -c a.c \\\r\n -fprofile-instr-generate=x\r\nclang a.o -fno-profile-instr-generate",
      "clang -c a.c -fprofile-instr-generate=x\nclang -c b.c -fprofile-instr-generate",
      "clang -c a.c -fprofile-instr-generate=x\nclang -c b.c -fno-profile-instr-generate",
      "clang a.c -fprofile-instr-generate=x # was -fprofile-instr-generate=y, don't use",
      "clang -c a.c -fprofile-instr-generate=x && clang -fprofile-instr-generate=y @list -o a",
      "CFLAGS = -fprofile-instr-generate=x\n$(CC) -fprofile-generate $(OBJS) -o a",
      "CFLAGS := -fprofile-instr-generate=x\nLDLIBS := -fprofile-generate",
      "$(CC) -fprofile-instr-generate=x $< -o $@",
      "add_compile_options(-fprofile-instr-generate=x)\nadd_link_options(-fprofile-generate)",
      cmake_variables,
      "(clang a.c -fprofile-instr-generate=x)",
      "clang a.c -fprofile-instr-generate=x>log 2>&1",
      "-fprofile-instr-generate=y\n-fprofile-instr-generate=x\n"};
  for (const char* build : builds) {
    EXPECT_EQ(path_of({.flags = build}), "x") << build;
    EXPECT_EQ(reasons_of(remarks_on({.flags = build})), Ids{"shared-name"}) << build;
  }
  EXPECT_EQ(path_of({.flags = "clang a.c -fprofile-instr-generate='a;b#c'"}), "a;b#c");
  EXPECT_EQ(
      path_of({.flags = "CFLAGS=-fprofile-instr-generate LDFLAGS=-fprofile-instr-generate=y"}),
      "default.profraw");
}

TEST(WhereCommands, SayWhatTheyLeaveInDoubt) {
  const paths::Question uninstrumented{.flags = "clang -c a.c; clang a.o -fprofile-generate=d"};
  EXPECT_EQ(path_of(uninstrumented), "default.profraw");
  expect_reason(remarks_on(uninstrumented), PathReason::ObjectsNotInstrumented,
                "the profile will hold no functions: the flag `-fprofile-generate=d` is given for "
                "linking, but not for compiling");
  expect_reason(remarks_on({.flags = "clang a.o -fprofile-generate=d"}), PathReason::OnlyLinkFlags,
                "the flag `-fprofile-generate=d` is given only for linking, which stores no name: "
                "this path holds if the objects were compiled with it too");
  expect_reason(
      remarks_on({.flags = "clang -c a.c -fprofile-generate=a; clang -c b.c -fprofile-generate=b"}),
      PathReason::NamesCompete,
      "the objects store different names, from `-fprofile-generate=a` and `-fprofile-generate=b`: "
      "the linker keeps that of the first object that it is given, which is taken to be the first "
      "that is compiled");
}

TEST(WhereCommands, SayWhenAFlagMayInstrumentNothing) {
  expect_reason(
      remarks_on({.flags = "clang -fcs-profile-generate=cs a.c"}), PathReason::MayInstrumentNothing,
      "`-fcs-profile-generate` instruments nothing without `-O1` or higher, which these flags "
      "lack: the program then ignores this name, and leaves a `default.profraw` without functions");
  EXPECT_EQ(reasons_of(remarks_on({.flags = "clang -O2 -fcs-profile-generate=cs a.c"})), Ids{});
  for (const char* build : {"clang -O2 -O0 -fcs-profile-generate a.c",
                            "clang -c -fcs-profile-generate a.c; clang -O2 a.o"}) {
    EXPECT_EQ(reasons_of(remarks_on({.flags = build})), Ids{"may-instrument-nothing"}) << build;
  }
  const std::string cold = "clang -O2 a.c -fprofile-generate-cold-function-coverage";
  EXPECT_EQ(reasons_of(remarks_on({.flags = cold})), Ids{"may-instrument-nothing"});
  EXPECT_EQ(reasons_of(remarks_on({.flags = cold + " -fprofile-sample-use=a.afdo"})), Ids{});
}

TEST(WhereGcov, GccStripsWithoutAPrefixAndExpandsSpecifiers) {
  const auto asked = [](const char* compiler, const char* gcda) -> paths::Question {
    return {.flags = compiler,
            .gcda = gcda,
            .environment = {{"GCOV_PREFIX_STRIP", "2"}, {"JOB", "7"}},
            .cwd = "/run"};
  };
  EXPECT_EQ(path_of(asked("gcc", "/a/b/c/p.gcda")), "/run/c/p.gcda");
  EXPECT_EQ(path_of(asked("clang", "/a/b/c/p.gcda")), "/a/b/c/p.gcda");
  EXPECT_EQ(path_of(asked("", "/a/b/%p/%q{JOB}%q{UNSET}/p.gcda")), "/run/<pid>/7/p.gcda");
  EXPECT_EQ(reasons_of(remarks_on(asked("gcc", "/a/b/c/p.gcda"))), Ids{});
  expect_reason(remarks_on(asked("", "/a/b/c/p.gcda")), PathReason::GcovCompilerUnknown,
                "this is the path for a program that clang has built: with GCC, it is another, "
                "\"/run/c/p.gcda\"");
}

}  // namespace
}  // namespace proflens::testing
