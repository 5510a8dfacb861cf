#include <gtest/gtest.h>

#include <deque>

#include "cli/system_threads.hpp"
#include "coverage/llvm/export.hpp"
#include "coverage/llvm/filter.hpp"
#include "coverage/llvm/listing.hpp"

namespace proflens::coverage::llvm_cov {
namespace {

constexpr FileIndex kMain = 0;
constexpr FileIndex kMacros = 1;
constexpr FileIndex kBoth[] = {kMain, kMacros};

struct Body {
  std::vector<FileIndex> files{kMain};
  std::vector<Region> regions;
  std::vector<Branch> branches;
};

/// Functions in a.c, with macros from b.h.
class Model {
 public:
  Model() { coverage.files = {{"a.c"}, {"b.h"}}; }

  void add(std::string_view name, Body body) {
    const Body& kept = bodies_.emplace_back(std::move(body));
    for (const FileIndex file : kBoth) {
      if (std::ranges::count(kept.files, file) > 0)
        coverage.files[file].functions.push_back(static_cast<uint32_t>(coverage.functions.size()));
    }
    coverage.functions.push_back(
        {name, kept.regions.front().count, kept.files, 0, kept.regions, kept.branches});
  }

  std::string lcov(const ExportOptions& options = {}) const {
    return collect([&](Sink& out) { write_lcov(coverage, kBoth, options, kOneThread, out); });
  }

  std::string json(const Threads& threads = kOneThread) const {
    return collect([&](Sink& out) { write_json(coverage, kBoth, {}, threads, out); });
  }

  std::string listing(std::string_view text, ListingOptions options = {}, Style style = {}) const {
    const std::optional<SourceLines> sources[] = {source_lines(text), source_lines("#define M\n")};
    const SourceListing listing{coverage, sources, options, style, false};
    return collect([&](Sink& out) { listing.write({kMain}, {out, kNeverDropped}); });
  }

  Coverage coverage;

 private:
  std::deque<Body> bodies_;
};

Region use_of(FileId expanded, Position start, FileId within) {
  return {start, {start.line, start.column + 1}, 1, within, expanded, RegionKind::Expansion};
}

/// Each use has a branch. They are on lines of their own, or else each inside the last.
Body with_macro_uses(uint32_t uses, bool are_nested) {
  Body body{.regions = {{{1, 1}, {are_nested ? 1 : uses, 9}, 1}}};
  for (FileId id = 1; id <= (are_nested ? 1 : uses); ++id)
    body.regions.push_back(use_of(id, {id, 2}, 0));
  for (FileId id = 1; id <= uses; ++id) {
    body.files.push_back(kMacros);
    body.regions.push_back({{1, 1}, {1, 9}, 1, id});
    if (are_nested && id < uses) body.regions.push_back(use_of(id + 1, {1, 2}, id));
    body.branches.push_back({{1, 4}, {1, 5}, {1}, {0}, id});
  }
  return body;
}

/// Two instantiations, each of which runs one of lines 2 and 3.
void add_two_halves(Model& model, uint64_t count) {
  for (const uint64_t first : {count, uint64_t{0}}) {
    model.add(first > 0 ? "_Z1fIiEvv" : "_Z1fIlEvv",
              {.regions = {{{1, 1}, {1, 5}, count},
                           {{2, 1}, {2, 5}, first},
                           {{3, 1}, {3, 5}, count - first}},
               .branches = {{{1, 2}, {1, 3}, {first}, {count - first}}}});
  }
}

TEST(LlvmCov, ScoresAGroupByItsBestInstantiation) {
  Model model;
  add_two_halves(model, 1);
  const Summary summary = summarise(model.coverage, kMain);
  EXPECT_EQ(summary.functions, Tally(1, 1));
  EXPECT_EQ(summary.instantiations, Tally(2, 2));
  EXPECT_EQ(summary.lines, Tally(3, 2));
  EXPECT_EQ(summary.branches, Tally(2, 1));
  EXPECT_TRUE(model.lcov().contains("DA:1,2\nDA:2,1\nDA:3,1\n"));
}

TEST(LlvmCov, KeepsAllBitsOfABranchsCount) {
  Model model;
  add_two_halves(model, uint64_t{1} << 32);
  EXPECT_TRUE(model.lcov().contains("BRDA:1,0,0,4294967296\nBRDA:1,0,1,4294967296\nBRF:"));
  EXPECT_TRUE(model.lcov({.unify_instantiations = false})
                  .contains("BRDA:1,0,1,0\nBRDA:1,1,2,0\nBRDA:1,1,3,4294967296\nBRF:"));
}

TEST(LlvmCov, LeavesOutTheBranchesOfAFileIdThatNothingExpandsTo) {
  Body body = with_macro_uses(2, false);
  body.regions.erase(body.regions.begin() + 2);
  Model model;
  model.add("f", std::move(body));
  EXPECT_EQ(summarise(model.coverage, kMain).branches, Tally(2, 1));
}

TEST(LlvmCov, TakesManyMacroUsesSideBySideOrNested) {
  for (const bool are_nested : {false, true}) {
    Model model;
    model.add("f", with_macro_uses(75'000, are_nested));
    const std::string lcov = model.lcov();
    EXPECT_TRUE(lcov.contains(are_nested ? "BRDA:1,74999,149999,0\nBRF:150000\nBRH:75000\n"
                                         : "BRDA:75000,0,1,0\nBRF:150000\nBRH:75000\n"));
    EXPECT_TRUE(lcov.contains("BRDA:1,0,0,75000\n"));
  }
}

TEST(LlvmCov, WritesTheSameWithThreadsWhenAFileIsTooLargeToWait) {
  Model model;
  model.add("f", with_macro_uses(400, false));
  const std::string alone = model.json();
  EXPECT_GT(alone.size(), size_t{6} << 20);
  EXPECT_TRUE(model.json(cli::SystemThreads(3)) == alone);
}

TEST(LlvmCov, WritesAnyNameAsJson) {
  Model model;
  model.add("a\"\\\n\xff\xc3\xa9", {.regions = {{{1, 1}, {1, 5}, 1}}});
  EXPECT_TRUE(model.json().contains("\"name\":\"a\\\"\\\\\\n\xef\xbf\xbd\xc3\xa9\""));
}

TEST(LlvmCov, ListsASourceHoweverItsLinesEnd) {
  Model model;
  model.add("f", {.regions = {{{1, 1}, {2, 2}, 1234}}});
  for (const std::string_view text : {"{\n}\n", "{\r\n}\r\n", "{\n}"})
    EXPECT_EQ(model.listing(text), "    1|  1.23k|{\n    2|  1.23k|}\n\n");
}

TEST(LlvmCov, KeepsASourceFromCommandingATerminal) {
  Model model;
  model.add("f", {.regions = {{{1, 1}, {1, 99}, 0}}});
  EXPECT_EQ(model.listing("\ta\x1b[2J", {}, {.has_colour = true, .escapes = true}),
            "    1|      0|\x1b[0;41m\ta\\x1b[2J\x1b[0m\n\n");
}

TEST(LlvmCov, ListsNestedMacros) {
  Model model;
  model.add("f", with_macro_uses(2, true));
  EXPECT_EQ(model.listing(" M\n", {.expansions = true}),
            "    1|      1| M\n"
            "  ------------------\n"
            "  |  |    1|      1|#define M\n"
            "  |  |  ------------------\n"
            "  |  |  |  |    1|      1|#define M\n"
            "  |  |  ------------------\n"
            "  ------------------\n\n");
}

TEST(LlvmCov, DemanglesBehindAFilesName) {
  EXPECT_EQ(Style{.demangles = true}.name_of({.name = "a.cc:_ZL1fi"}), "a.cc:f(int)");
}

TEST(LlvmCov, ChoosesByAnyNameAndAnyThreshold) {
  Model model;
  add_two_halves(model, 1);
  const auto chosen = [&](const FunctionChooser& chooser) {
    return std::ranges::count_if(model.coverage.functions, chooser.choice());
  };
  EXPECT_EQ(chosen({.names = {"IiE", "g"}}), 1);
  EXPECT_EQ(chosen({.names = {"IiE"}, .thresholds = {.lines_above = 70}}), 0);
  EXPECT_EQ(chosen({.thresholds = {.regions_below = 70, .lines_above = 70}}), 2);
}

}  // namespace
}  // namespace proflens::coverage::llvm_cov
