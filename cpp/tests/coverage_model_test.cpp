// Generated programs are "run" with plain arithmetic, and their coverage must be what that gave.
#include <numeric>
#include <random>

#include "coverage/report/report.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/mapping_builder.hpp"

namespace proflens::testing {
namespace {

using coverage::Position;
using coverage::report::Figure;

constexpr uint32_t kMacroLine = 100'000;

/// A term of the mapping, and its true value in each instantiation.
struct Quantity {
  uint64_t term;
  Row values;

  uint64_t total() const { return std::accumulate(values.begin(), values.end(), uint64_t{0}); }
};

struct Block {
  Position start;
  Position end;
  uint64_t count;
};

struct Model {
  std::vector<Block> blocks;
  std::map<Position, std::pair<uint64_t, uint64_t>> branches;
  std::vector<uint64_t> entries;

  /// A line has the largest count of the innermost block that it begins in, and of those that begin
  /// on it. Blocks are listed before those inside them.
  std::map<uint32_t, uint64_t> lines() const {
    std::map<uint32_t, uint64_t> counts;
    for (const Block& block : blocks) {
      for (uint32_t line = block.start.line + 1; line <= block.end.line; ++line)
        counts[line] = block.count;
    }
    for (const Block& block : blocks)
      counts[block.start.line] = std::max(counts[block.start.line], block.count);
    return counts;
  }
};

/// Writes one function of nested choices, loops and macros, from the given line on.
class FunctionWriter {
 public:
  FunctionWriter(std::mt19937& random, uint32_t& line, Model& model)
      : random_(random), line_(line), model_(model), counters_(1 + random() % 3) {
    mapped_.regions.resize(1);
    const Quantity entry = new_counter([&](size_t) { return below(2) * below(50); });
    model_.entries.push_back(entry.total());
    write_block(entry, 0);
  }

  /// Each instantiation goes to one of the programs, and its counts are shared among the runs.
  void emit(std::span<std::vector<MappedFunction>> programs, std::span<std::string> runs) {
    for (size_t instantiation = 0; instantiation < counters_.size(); ++instantiation) {
      mapped_.name = "f" + std::to_string(line_) + "_" + std::to_string(instantiation);
      programs[below(programs.size())].push_back(mapped_);
      Row rest = counters_[instantiation];
      for (std::string& run : runs) {
        Row share = rest;
        for (size_t i = 0; i < rest.size() && &run != &runs.back(); ++i)
          rest[i] -= share[i] = below(rest[i] + 1);
        run += counts(mapped_.name, 1, share);
      }
    }
  }

 private:
  uint64_t below(uint64_t bound) { return random_() % bound; }

  Quantity new_counter(const std::function<uint64_t(size_t instantiation)>& value_in) {
    Quantity made{counter(counters_[0].size())};
    for (Row& own : counters_)
      made.values.push_back(own.emplace_back(value_in(made.values.size())));
    return made;
  }

  Quantity part_of(const Quantity& whole) {
    return new_counter([&](size_t i) { return below(3) == 0 ? 0 : below(whole.values[i] + 1); });
  }

  Quantity combined(Quantity left, const Quantity& right, bool adds) {
    const uint64_t index = mapped_.expressions.size();
    mapped_.expressions.push_back({left.term, right.term});
    left.term = adds ? sum(index) : difference(index);
    for (size_t i = 0; i < left.values.size(); ++i)
      left.values[i] += adds ? right.values[i] : 0 - right.values[i];
    return left;
  }

  void write_condition(const Quantity& if_true, const Quantity& if_false) {
    const Quantity asked = combined(if_true, if_false, true);
    const bool is_macro = below(3) == 0;
    model_.blocks.push_back({{line_, 5}, {line_, 8}, asked.total()});
    model_.branches[{line_, 5}] = {if_true.total(), if_false.total()};
    // A macro is defined below all functions.
    const uint64_t line = is_macro ? kMacroLine : line_;
    if (is_macro) {
      mapped_.regions[0].push_back({expansion(mapped_.regions.size()), line_, 5, line_, 8});
      mapped_.regions.emplace_back();
    }
    auto& regions = is_macro ? mapped_.regions.back() : mapped_.regions[0];
    regions.push_back({asked.term, line, 5, line, 8});
    regions.push_back({kBranch, if_true.term, if_false.term, line, 5, line, 8});
  }

  void write_block(const Quantity& count, int depth) {
    const size_t block = model_.blocks.size();
    const size_t region = mapped_.regions[0].size();
    model_.blocks.push_back({{line_, 10}, {}, count.total()});
    mapped_.regions[0].push_back({count.term, line_, 10, 0, 2});
    for (uint64_t statements = depth < 4 ? below(4) : 0; statements > 0; --statements) {
      line_ += 1 + static_cast<uint32_t>(below(3));
      const bool is_loop = below(3) == 0;
      const Quantity body = is_loop
                                ? new_counter([&](size_t i) { return count.values[i] * below(3); })
                                : part_of(count);
      const Quantity otherwise = is_loop ? count : combined(count, body, false);
      write_condition(body, otherwise);
      write_block(body, depth + 1);
      if (!is_loop && below(2) == 0) write_block(otherwise, depth + 1);
    }
    model_.blocks[block].end = {++line_, 2};
    mapped_.regions[0][region][3] = line_;
  }

  std::mt19937& random_;
  uint32_t& line_;
  Model& model_;
  MappedFunction mapped_;
  /// By instantiation.
  std::vector<Row> counters_;
};

TEST(CoverageModel, AgreesOnGeneratedPrograms) {
  Figure all_lines;
  for (uint32_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    Model model;
    std::vector<std::vector<MappedFunction>> functions(2);
    std::vector<std::string> runs(1 + seed % 3);
    for (uint32_t line = 1; model.entries.size() < 4; line += 2)
      FunctionWriter(random, line, model).emit(functions, runs);
    std::vector<GivenProgram> programs;
    for (const auto& some : functions) {
      if (!some.empty()) programs.emplace_back(mapped(some));
    }
    const Measurement measurement = measured(programs, Inputs(runs.begin(), runs.end()));
    ASSERT_FALSE(measurement.reaches(Severity::Warning));
    const auto report =
        coverage::report::make_report(measurement.coverage.value(), {{0}}, kOneThread);
    const coverage::report::FileListing& listing = report.files.at(0).listing;

    std::map<uint32_t, uint64_t> lines;
    for (const auto& [range, count] : listing.lines) {
      for (uint32_t line = range.first; line <= range.last; ++line) lines[line] = count;
    }
    const auto macro_line = lines.extract(kMacroLine);
    EXPECT_EQ(lines, model.lines());
    for (const auto& line : lines) all_lines.add(line.second > 0);

    decltype(model.branches) branches;
    for (const auto& [place, if_true, if_false] : listing.branches)
      branches[place.start] = {uint64_t{if_true.count}, uint64_t{if_false.count}};
    EXPECT_EQ(branches, model.branches);

    coverage::report::Totals totals;
    for (const auto& line : model.lines()) totals.lines.add(line.second > 0);
    if (macro_line) totals.lines.add(macro_line.mapped() > 0);
    for (const uint64_t count : model.entries) totals.functions.add(count > 0);
    for (const Block& block : model.blocks) totals.regions.add(block.count > 0);
    for (const auto& [place, sides] : model.branches) {
      for (const uint64_t count : {sides.first, sides.second}) totals.branches.add(count > 0);
    }
    EXPECT_EQ(report.totals, totals);
  }
  EXPECT_GT(all_lines.covered, 1000U);
  EXPECT_GT(all_lines.missed(), 1000U);
}

}  // namespace
}  // namespace proflens::testing
