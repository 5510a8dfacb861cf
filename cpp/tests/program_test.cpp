#include <random>

#include "base/diagnostics/limits.hpp"
#include "input/kinds.hpp"
#include "program/reasons.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/json.hpp"
#include "tests/support/object_builder.hpp"

namespace proflens::testing {
namespace {

const std::string kId = "\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f\x10";
const std::string kIdInHex = "0102030405060708090a0b0c0d0e0f10";

class OpenProgram : public ::testing::Test {
 protected:
  /// Plays the host, which fetches each range that the core wants.
  Json open(const std::string& file, bool is_found = true) {
    fetched = 0;
    Json answer =
        core.ask("openProgram", {{"file", 1}, {"size", file.size()}, {"isFound", is_found}});
    while (!answer.contains("report")) {
      core.put(std::string_view(file).substr(answer["offset"], answer["length"]));
      fetched += answer["length"].get<uint64_t>();
      answer = core.ask("continueProgram");
    }
    return answer;
  }

  /// The bytes that the table gives for a section.
  std::string content_of(const std::string& file, const std::string& section) {
    const Json page = core.ask("sectionsPage", {{"file", 1}});
    for (const Json& row : page["rows"]) {
      if (row["section"] == section) return file.substr(row["offset"], row["size"]);
    }
    return "no such section";
  }

  Core core;
  uint64_t fetched = 0;
};

ObjectFile instrumented(const std::string& counters = "__llvm_prf_cnts") {
  return {.sections = {{".text", "code"}, {counters, "counts"}}, .build_id = kId};
}

std::vector<std::pair<std::string, std::string>> one_of_each_format() {
  ObjectFile module = instrumented("__llvm_covmap");
  return {{elf(instrumented(), true, ByteOrder::Little), "ELF, x86-64"},
          {elf(instrumented(), false, ByteOrder::Little), "ELF, x86-64"},
          {elf(instrumented(), true, ByteOrder::Big), "ELF, x86-64"},
          {elf(instrumented(), false, ByteOrder::Big), "ELF, x86-64"},
          {mach_o(instrumented()), "Mach-O, AArch64"},
          {universal({mach_o(instrumented())}), "Mach-O, AArch64"},
          {portable_executable(instrumented(".lprfc")), "PE, x86-64"},
          {wasm_module(module), "WebAssembly"}};
}

TEST_F(OpenProgram, OfEachFormatShowsItsSectionsAndBuildId) {
  for (const auto& [file, label] : one_of_each_format()) {
    EXPECT_EQ(kind_of(as_bytes(file)), Kind::Program) << label;
    const Json opened = open(file);
    EXPECT_EQ(opened["role"], "program") << label;
    EXPECT_EQ(opened["report"]["format_label"], label);
    EXPECT_EQ(opened["report"]["binary_ids"], Json::array({kIdInHex})) << label;
    EXPECT_EQ(content_of(file, ".text"), "code") << label;
    const Json first = core.ask("sectionsPage", {{"file", 1}})["rows"][0];
    EXPECT_EQ(content_of(file, first["section"]), "counts") << label;
  }
}

TEST_F(OpenProgram, FetchesItsTablesAndNotItsCode) {
  ObjectFile large = instrumented();
  large.sections[0].content.resize(20 << 20);
  EXPECT_EQ(open(elf(large))["role"], "program");
  EXPECT_LT(fetched, 300'000U);
}

TEST_F(OpenProgram, ThatIsFoundIsSetAsideUnlessItIsLinkedAndHasCounters) {
  ObjectFile object = instrumented();
  object.is_linked = false;
  const std::string plain = elf({.sections = {{".text", "__llvm_prf_cnts"}}});
  const std::string cut = elf(instrumented()).substr(0, 100);
  for (const std::string& file : {elf(object), mach_o(object), plain, cut})
    EXPECT_EQ(open(file)["role"], "set-aside");
  EXPECT_EQ(open(elf(object), false)["role"], "program");
  EXPECT_EQ(open(cut, false)["role"], "program");
  EXPECT_EQ(open(plain, false)["role"], "program");
  EXPECT_EQ(open(plain, false)["report"]["diagnostics"][0]["reason"], "program-not-instrumented");
}

Findings findings_of(const std::string& file) {
  FetchedRanges ranges(file.size());
  for (;;) {
    auto images = program::read_images(ranges);
    const auto wanted = ranges.wanted();
    if (!wanted) {
      Findings findings;
      if (!images) findings.add(std::move(images.error()));
      return findings;
    }
    Buffer bytes;
    std::ranges::copy(slice(as_bytes(file), *wanted), bytes.renew(wanted->length)->begin());
    ranges.supply(std::move(bytes));
  }
}

TEST(Program, ThatIsDamagedSaysHow) {
  const std::string whole = elf(instrumented());
  expect_reason(
      findings_of(whole.substr(0, 100)), ProgramReason::CutShort,
      "the program is probably cut short: it has 100 bytes, but a section table ends at offset " +
          std::to_string(load<uint64_t>(&as_bytes(whole)[40]) + 64));
  expect_reason(
      findings_of(std::string(whole).replace(4, 1, "\7")), ProgramReason::Malformed,
      "the file begins like a program, but its ELF header names no known width or byte order");
}

TEST(Program, HasAtMostAMillionSections) {
  const auto with_sections = [](uint64_t count) {
    std::string file = wasm_module({});
    for (; count > 0; --count) file.append("\1\0", 2);
    return findings_of(file);
  };
  EXPECT_EQ(reasons_of(with_sections(1000)), Ids{});
  expect_reason(with_sections(limits::kProgramSections + 1), ProgramReason::TableTooLarge,
                "the program has too many sections: 1000001, and the limit is 1000000");
}

TEST_F(OpenProgram, WithAnyBytesChangedHasItsSectionsInsideTheFile) {
  std::mt19937 random(13);
  for (const auto& [whole, label] : one_of_each_format()) {
    for (int round = 0; round < 150; ++round) {
      std::string file = whole;
      for (int changes = 0; changes < 3; ++changes)
        file[4 + random() % (file.size() - 4)] =
            static_cast<char>(random() % 3 == 0 ? 0xff : random());
      if (round % 5 == 0) file.resize(4 + random() % (file.size() - 4));
      open(file);
      const Json page = core.ask("sectionsPage", {{"file", 1}});
      for (const Json& row : page["rows"])
        ASSERT_LE(row["offset"].get<uint64_t>() + row["size"].get<uint64_t>(), file.size())
            << label;
    }
  }
}

}  // namespace
}  // namespace proflens::testing
