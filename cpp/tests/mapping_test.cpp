#include <random>

#include "base/bytes/leb128.hpp"
#include "base/bytes/zlib.hpp"
#include "base/diagnostics/limits.hpp"
#include "coverage/reasons.hpp"
#include "coverage/segments.hpp"
#include "tests/support/mapping_builder.hpp"

namespace proflens::testing {
namespace {

using Lines = std::map<uint32_t, uint64_t>;

/// An `if` on lines 2 and 3 with an `else` on line 4.
const MappedFunction kChoice{"f",
                             1,
                             {{{counter(0), 1, 9, 5, 2},
                               {kBranch, counter(1), difference(0), 2, 7, 2, 8},
                               {counter(1), 2, 10, 3, 9},
                               {difference(0), 3, 9, 4, 9}}},
                             {{counter(0), counter(1)}}};

const coverage::Coverage& coverage_of(const Measurement& measurement) {
  if (!measurement.coverage) throw std::runtime_error("nothing was measured");
  return *measurement.coverage;
}

TEST(Mapping, GivesLinesAndBranchesTheirCounts) {
  const Measurement result =
      measured({mapped({kChoice})}, {counts("f", 1, {5, 2}), counts("f", 1, {1, 0})});
  EXPECT_FALSE(result.reaches(Severity::Note));
  EXPECT_EQ(line_counts(result), (Lines{{1, 6}, {2, 6}, {3, 4}, {4, 4}, {5, 6}}));
  EXPECT_EQ(coverage_of(result).files.at(0).path, "/src/a.c");
  const coverage::Branch& branch = coverage_of(result).functions.at(0).branches[0];
  EXPECT_EQ((Row{branch.if_true.count, branch.if_false.count}), (Row{2, 4}));
}

TEST(Mapping, JoinsNamesToTheDirectory) {
  const auto path_of = [](const std::string& name, const std::optional<std::string>& directory) {
    MappedFunction function = kChoice;
    function.file = name;
    return coverage_of(measured({mapped({function})}, {counts("f", 1, {1, 1})}, {directory}))
        .files.at(0)
        .path;
  };
  EXPECT_EQ(path_of("./x/../../lib/a.c", {}), "/lib/a.c");
  EXPECT_EQ(path_of("../a.c", ""), "../a.c");
  EXPECT_EQ(path_of("D:\\a.c", {}), "D:\\a.c");
  EXPECT_EQ(path_of("..\\lib/a.c", "C:\\work\\build"), "C:\\work\\lib\\a.c");
}

TEST(Mapping, TakesANegativeCountForZeroAndSaysSo) {
  const Measurement result = measured({mapped({kChoice})}, {counts("f", 1, {5, 7})});
  expect_reason(
      result.program_findings.at(0), CoverageReason::NegativeCount,
      "a function, \"f\", has 2 counts below zero, the first on line 2 of /src/a.c, and such "
      "code is taken as not covered");
  EXPECT_EQ(line_counts(result).at(4), 0U);
}

TEST(Mapping, FollowsChainsOfAnyLength) {
  constexpr uint64_t kLength = 75'000;
  MappedFunction deep{"f", 1, {{{sum(0), 1, 1, 1, 9}, {expansion(1), 2, 1, 2, 9}}}};
  for (uint64_t index = 1; index < kLength; ++index) {
    deep.expressions.push_back({sum(index), counter(0)});
    deep.regions.push_back({{expansion(index + 1), 9, 1, 9, 2}});
  }
  deep.expressions.push_back({0, counter(0)});
  deep.regions.push_back({{counter(1), 9, 1, 9, 2}});
  const Lines lines = line_counts(measured({mapped({deep})}, {counts("f", 1, {1, 7})}));
  EXPECT_EQ(lines.at(1), kLength);
  EXPECT_EQ(lines.at(2), 7U);
}

TEST(Mapping, ThatIsBadCostsOnlyItsFunction) {
  const Row body{counter(0), 1, 1, 2, 1};
  const std::pair<MappedFunction, std::string> cases[] = {
      {{"g", 1, {{{sum(0), 1, 1, 2, 1}}}, {{sum(1), 0}, {0, difference(0)}}},
       "an expression depends on itself"},
      {{"g", 1, {{{sum(3), 1, 1, 2, 1}}}}, "it refers to an expression that it does not have"},
      {{"g", 1, {{body}, {{expansion(2), 1, 1, 1, 2}}, {{expansion(1), 1, 1, 1, 2}}}},
       "an expansion leads to itself"},
      {{"g", 1, {{{expansion(1), 1, 1, 1, 2}, {expansion(1), 2, 1, 2, 2}}, {body}}},
       "two expansions lead to one file id"},
      {{"g", 1, {{{expansion(1), 1, 1, 1, 2}}}}, "it expands a file id that it does not have"},
      {{"g", 1, {{{56, 1, 1, 1, 2}}}}, "a region is of no known kind"},
      {{"g", 1, {{{counter(0), 0, 1, 1, 2}}}}, "a region starts on line 0"},
      {{"g", 1, {{}, {body}}}, "its body has no region"},
      {{"g", 1, {{{counter(0), 1, 9, 1, 2}}}}, "a region ends before it starts"},
      {{"g", 1, {{{counter(0), 1, 1, limits::kSourceLines + 1, 1}}}},
       "a region ends beyond the limit of lines"},
      {{"g",
        1,
        {{body,
          {kDecision, 3, 2, 1, 1, 1, 9},
          {kCondition, 1, 1, 1, 2, 0, 1, 1, 1, 2},
          {kCondition, 1, 1, 2, 2, 0, 1, 3, 1, 4}}}},
       "the conditions of a decision lead in a circle"},
  };
  for (const auto& [bad, detail] : cases) {
    const Measurement result = measured({mapped({bad, kChoice})}, {counts("f", 1, {5, 2})});
    const Found found = expect_reason(
        result.program_findings.at(0), CoverageReason::RecordSkipped,
        "a function, \"g\", is left out, since its mapping cannot be used: " + detail);
    EXPECT_EQ(found.diagnostic.section, kRegionsSection);
    EXPECT_EQ(coverage_of(result).functions.size(), 1U) << detail;
  }
}

TEST(Mapping, ThatCannotBeFollowedSaysWhere) {
  const auto findings_with = [](size_t offset, char byte) {
    ObjectFile object = mapped({kChoice});
    object.sections[2].content[offset] = byte;
    const Measurement result = measured({object}, {counts("f", 1, {5, 2})});
    EXPECT_FALSE(result.coverage);
    return result.program_findings.at(0);
  };
  expect_reason(findings_with(6, 1), CoverageReason::MappingMalformed,
                "the program's coverage mapping is damaged: a header declares more bytes than its "
                "section has");
  expect_reason(
      findings_with(16, 9), CoverageReason::MappingMalformed,
      "the program's coverage mapping is damaged: a list of file names has fewer than it declares");
  expect_reason(findings_with(12, 7), CoverageReason::MappingTooNew,
                "the coverage mapping has version 8, and the newest that proflens reads is 7");
}

TEST(Mapping, WhoseSectionsInflateWithoutEndIsRefused) {
  const std::string zeros = zlib_compress(std::string(1 << 20, '\0'));
  const auto block = [&](uint64_t declared) {
    std::string bytes;
    append_uleb128(bytes, declared);
    append_uleb128(bytes, zeros.size());
    return bytes + zeros;
  };
  for (const uint64_t declared : {uint64_t{9}, uint64_t{1} << 50}) {
    ObjectFile names = mapped({kChoice, {"unused", 1, {{{counter(0), 9, 1, 9, 2}}}}});
    ObjectFile files = names;
    names.sections[1].content = block(declared);
    const std::string list = "\2" + block(declared);
    const auto size = static_cast<uint32_t>(list.size());
    std::string& unit = files.sections[2].content;
    unit = unit.substr(0, 16).replace(4, 4, reinterpret_cast<const char*>(&size), 4) + list;
    for (const ObjectFile& object : {names, files}) {
      const Measurement result = measured({object}, {counts("f", 1, {5, 2})});
      const Diagnostic* const error = result.program_findings.at(0).first_error();
      ASSERT_NE(error, nullptr) << declared;
      EXPECT_GT(error->range.value_or(ByteRange()).offset, 0U) << declared;
    }
  }
}

TEST(Mapping, MayNameOnlySoManyLines) {
  const auto with_files = [](uint64_t count) {
    std::vector<MappedFunction> functions;
    while (functions.size() < count) {
      const std::string name = "f" + std::to_string(functions.size());
      functions.push_back(
          {name, 1, {{{counter(0), 1, 1, limits::kSourceLines, 1}}}, {}, name + ".c"});
    }
    return measured({mapped(functions)}, {counts("f0", 1, {1})});
  };
  EXPECT_TRUE(with_files(20).coverage);
  expect_reason(with_files(21).findings, CoverageReason::TooManyLines,
                "the mappings name 210000000 lines of source in all, and the limit is 200000000");
}

/// The executed vectors of `a && M`, where M expands to `(b || c)`, and the covered conditions.
std::string vectors_of(uint64_t bitmap_index, const std::vector<uint8_t>& bitmap) {
  const MappedFunction function{"f",
                                1,
                                {{{counter(0), 1, 1, 3, 1},
                                  {kDecision, bitmap_index, 3, 2, 1, 2, 7},
                                  {kCondition, 1, 1, 1, 2, 0, 2, 1, 2, 2},
                                  {expansion(1), 2, 6, 2, 7}},
                                 {{counter(0), 9, 1, 9, 9},
                                  {kCondition, 1, 1, 2, 0, 3, 9, 2, 9, 3},
                                  {kCondition, 1, 1, 3, 0, 0, 9, 7, 9, 8}}}};
  const Measurement result = measured({mapped({function})}, {counts("f", 1, {1}, bitmap)});
  const coverage::Decision& decision = coverage_of(result).functions.at(0).decisions.at(0);
  std::string text;
  for (const coverage::TestVector& vector : decision.executed) {
    for (const coverage::Truth truth : vector.conditions) text += "FT-"[std::to_underlying(truth)];
    text += vector.result ? "=T " : "=F ";
  }
  for (const coverage::Condition& condition : decision.conditions)
    text += condition.independence_pair ? '+' : '-';
  return text;
}

TEST(Mapping, ReadsTheTestVectorsOfEitherNumbering) {
  EXPECT_EQ(vectors_of(4, {0b1111}), "F--=F TFF=F TT-=T TFT=T +++");
  EXPECT_EQ(vectors_of(4, {0b0011}), "F--=F TT-=T +--");
  EXPECT_EQ(vectors_of(12, {0xff, 0b1100}), "TFF=F TFT=T --+");
  EXPECT_EQ(vectors_of(0, {1 << 0b001 | 1 << 0b011}), "TFF=F TT-=T -+-") << "LLVM 18";
  EXPECT_EQ(vectors_of(4, {}), "---");
}

TEST(Mapping, KeepsADecisionForEachElementOfAParameterPack) {
  const MappedFunction function{"f",
                                1,
                                {{{counter(0), 1, 1, 3, 1},
                                  {kDecision, 3, 2, 2, 1, 2, 7},
                                  {kDecision, 6, 2, 2, 1, 2, 7},
                                  {kCondition, 1, 1, 1, 2, 0, 2, 1, 2, 2},
                                  {kCondition, 1, 1, 1, 2, 0, 2, 1, 2, 2},
                                  {kCondition, 1, 1, 2, 0, 0, 2, 6, 2, 7},
                                  {kCondition, 1, 1, 2, 0, 0, 2, 6, 2, 7}}}};
  const Measurement result = measured({mapped({function})}, {counts("f", 1, {1}, {0b001'111})});
  const auto& decisions = coverage_of(result).functions.at(0).decisions;
  ASSERT_EQ(decisions.size(), 2U);
  EXPECT_EQ(decisions[0].executed.size(), 3U);
  EXPECT_EQ(decisions[1].executed.size(), 1U);
}

TEST(Segments, GiveEachPlaceTheCountOfItsInnermostRegion) {
  std::mt19937 random(15);
  for (int round = 0; round < 300; ++round) {
    std::vector<coverage::Region> regions;
    for (uint32_t count = 1; count <= 12; ++count) {
      const auto start = static_cast<uint32_t>(1 + random() % 20);
      const coverage::Region region{
          {1, start}, {1, start + 1 + static_cast<uint32_t>(random() % 12)}, count};
      const auto is_same = [&](const auto& other) {
        return other.start == region.start && other.end == region.end;
      };
      const auto crosses = [&](const auto& other) {
        return (other.start < region.start && region.start < other.end && other.end < region.end) ||
               (region.start < other.start && other.start < region.end && region.end < other.end);
      };
      if (std::ranges::none_of(regions, is_same) && std::ranges::none_of(regions, crosses))
        regions.push_back(region);
    }
    const auto segments = segments_of(coverage::Function{.regions = regions}, 0);
    for (coverage::Position at{1, 1}; at.column < 35; ++at.column) {
      std::pair<uint32_t, uint64_t> narrowest{UINT32_MAX, 0};
      for (const coverage::Region& region : regions) {
        if (region.start <= at && at < region.end)
          narrowest = std::min(narrowest, {region.end.column - region.start.column, region.count});
      }
      const auto after = std::ranges::upper_bound(segments, at, {}, &coverage::Segment::start);
      ASSERT_EQ(after == segments.begin() ? 0 : (after - 1)->count, narrowest.second) << round;
    }
  }
}

TEST(Mapping, WithAnyBytesChangedGivesAReportOrAnError) {
  const MappedFunction decision{"g",
                                1,
                                {{{counter(0), 1, 1, 3, 1},
                                  {kDecision, 3, 2, 2, 1, 2, 7},
                                  {kCondition, 1, 1, 1, 2, 0, 2, 1, 2, 2},
                                  {expansion(1), 2, 6, 2, 7}},
                                 {{counter(0), 9, 1, 9, 9},
                                  {kCondition, 1, 1, 2, 0, 0, 9, 2, 9, 3},
                                  {kSkipped, 10, 0, 11, 0}}}};
  std::mt19937 random(15);
  for (int round = 0; round < 1500; ++round) {
    ObjectFile object = mapped({kChoice, decision});
    for (int changes = 1 + round % 3; changes > 0; --changes) {
      std::string& bytes = object.sections[round % 5 == 0 ? 1 + random() % 2 : 3].content;
      bytes[random() % bytes.size()] =
          static_cast<char>(random() % 2 == 0 ? random() % 8 : random());
    }
    const Measurement result =
        measured({object}, {counts("f", 1, {5, 2}) + counts("g", 1, {1}, {7})});
    ASSERT_TRUE(result.coverage || result.reaches(Severity::Error)) << round;
    for (coverage::FileIndex file = 0; result.coverage && file < result.coverage->files.size();
         ++file)
      ASSERT_TRUE(std::ranges::is_sorted(segments_of(*result.coverage, file), {},
                                         &coverage::Segment::start))
          << round;
  }
}

}  // namespace
}  // namespace proflens::testing
