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

/// Macros are defined below all functions. Each further line has one that uses the line above.
constexpr uint32_t kMacroLine = 100'000;
constexpr uint64_t kGapBit = uint64_t{1} << 31;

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
  /// It lies between two blocks, and holds no code.
  bool is_gap = false;
};

/// Of one source file.
struct Model {
  std::vector<Block> blocks;
  std::map<Position, std::pair<uint64_t, uint64_t>> branches;
  std::map<Position, bool> conditions;
  std::vector<uint64_t> entries;
  std::vector<uint32_t> skipped_lines;
  std::map<uint32_t, uint64_t> macro_lines;

  /// A line has the largest count of the innermost block that it begins in, and of those that begin
  /// on it. Blocks are listed before those inside them.
  std::map<uint32_t, uint64_t> lines() const {
    std::map<uint32_t, uint64_t> counts = macro_lines;
    for (const Block& block : blocks) {
      for (uint32_t line = block.start.line + 1; line <= block.end.line; ++line)
        counts[line] = block.count;
    }
    for (const Block& block : blocks) {
      if (!block.is_gap) counts[block.start.line] = std::max(counts[block.start.line], block.count);
    }
    for (const uint32_t line : skipped_lines) counts.erase(line);
    return counts;
  }

  coverage::report::Totals totals() const {
    coverage::report::Totals all;
    for (const auto& line : lines()) all.lines.add(line.second > 0);
    for (const uint64_t count : entries) all.functions.add(count > 0);
    for (const Block& block : blocks) {
      if (!block.is_gap) all.regions.add(block.count > 0);
    }
    for (const auto& [place, sides] : branches) {
      for (const uint64_t count : {sides.first, sides.second}) all.branches.add(count > 0);
    }
    for (const auto& condition : conditions) all.conditions.add(condition.second);
    return all;
  }
};

/// Writes one function of nested choices, loops, decisions, macros and `#if 0`, from the given line
/// on.
class FunctionWriter {
 public:
  FunctionWriter(std::mt19937& random, const std::string& file, uint32_t& line, Model& model)
      : random_(random),
        line_(line),
        model_(model),
        counters_(1 + random() % 3),
        bitmaps_(counters_.size()) {
    mapped_.file = file;
    mapped_.regions.resize(1);
    const Quantity entry = new_counter([&](size_t) { return below(2) * below(50); });
    model_.entries.push_back(entry.total());
    write_block(entry, 0);
  }

  /// Each instantiation goes to one of the programs or to all, and its counts are shared among the
  /// runs.
  void emit(std::span<std::vector<MappedFunction>> programs, std::span<std::string> runs) {
    for (size_t instantiation = 0; instantiation < counters_.size(); ++instantiation) {
      mapped_.name = mapped_.file + std::to_string(line_) + "_" + std::to_string(instantiation);
      const size_t chosen = below(programs.size() + 1);
      for (auto& program : chosen < programs.size() ? programs.subspan(chosen, 1) : programs)
        program.push_back(mapped_);
      Row rest = counters_[instantiation];
      for (std::string& run : runs) {
        Row share = rest;
        for (size_t i = 0; i < rest.size() && &run != &runs.back(); ++i)
          rest[i] -= share[i] = below(rest[i] + 1);
        std::vector<uint8_t> bitmap = bitmaps_[instantiation];
        for (size_t i = 0; i < bitmap.size(); ++i) {
          if (&run != &runs.back()) bitmap[i] &= static_cast<uint8_t>(below(256));
          bitmaps_[instantiation][i] ^= bitmap[i];
        }
        run += counts(mapped_.name, 1, share, bitmap);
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
    model_.blocks.push_back({{line_, 5}, {line_, 8}, asked.total()});
    model_.branches[{line_, 5}] = {if_true.total(), if_false.total()};
    uint32_t line = line_;
    size_t id = 0;
    for (auto macros = static_cast<uint32_t>(below(2) * below(4)); macros > 0; --macros) {
      mapped_.regions[id].push_back({expansion(mapped_.regions.size()), line, 5, line, 8});
      id = mapped_.regions.size();
      mapped_.regions.emplace_back();
      line = kMacroLine + macros;
      model_.macro_lines[line] += asked.total();
    }
    mapped_.regions[id].push_back({asked.term, line, 5, line, 8});
    mapped_.regions[id].push_back({kBranch, if_true.term, if_false.term, line, 5, line, 8});
  }

  /// `a && b` or `a || b`. Its three test vectors get a byte of the bitmap.
  void write_decision(const Quantity& if_true, const Quantity& if_false, bool is_and) {
    const Quantity& settled = is_and ? if_false : if_true;
    const Quantity& by_both = is_and ? if_true : if_false;
    const Quantity by_second = part_of(settled);
    const Quantity by_first = combined(settled, by_second, false);
    const Quantity second_is_asked = combined(by_both, by_second, true);
    mapped_.regions[0].push_back({kDecision, 8 * bitmaps_[0].size() + 3, 2, line_, 5, line_, 8});
    const auto write = [&](uint32_t id, const Quantity& settles, const Quantity& goes_on) {
      const Quantity& yes = is_and ? goes_on : settles;
      const Quantity& no = is_and ? settles : goes_on;
      const Quantity asked = combined(yes, no, true);
      const uint32_t column = 3 + 2 * id;
      const uint64_t next = id == 1 ? 2 : 0;
      mapped_.regions[0].push_back({asked.term, line_, column, line_, column + 1});
      mapped_.regions[0].push_back({kCondition, yes.term, no.term, id, is_and ? next : 0,
                                    is_and ? 0 : next, line_, column, line_, column + 1});
      model_.blocks.push_back({{line_, column}, {line_, column + 1}, asked.total()});
      model_.branches[{line_, column}] = {yes.total(), no.total()};
      for (size_t i = 0; i < counters_.size(); ++i)
        model_.conditions[{line_, column}] |= settles.values[i] > 0 && by_both.values[i] > 0;
    };
    write(1, by_first, second_is_asked);
    write(2, by_second, by_both);
    for (size_t i = 0; i < counters_.size(); ++i) {
      const auto bit = [&](const Quantity& vector, int index) {
        return vector.values[i] > 0 ? 1 << index : 0;
      };
      bitmaps_[i].push_back(static_cast<uint8_t>(bit(by_first, 0) | bit(by_second, is_and ? 1 : 2) |
                                                 bit(by_both, is_and ? 2 : 1)));
    }
  }

  /// From the end of a block to the start of its `else`, some lines below.
  void write_gap(const Quantity& count) {
    const uint32_t first = std::exchange(line_, line_ + static_cast<uint32_t>(below(3)));
    mapped_.regions[0].push_back({count.term, first, 2, line_, kGapBit | 10});
    model_.blocks.push_back({{first, 2}, {line_, 10}, count.total(), true});
  }

  void write_skipped_lines() {
    const uint32_t first = line_ + 1;
    for (uint64_t lines = 1 + below(3); lines > 0; --lines) model_.skipped_lines.push_back(++line_);
    mapped_.regions[0].push_back({kSkipped, first, 1, line_, 7});
  }

  void write_block(const Quantity& count, int depth) {
    const size_t block = model_.blocks.size();
    const size_t region = mapped_.regions[0].size();
    model_.blocks.push_back({{line_, 10}, {}, count.total()});
    mapped_.regions[0].push_back({count.term, line_, 10, 0, 2});
    for (uint64_t statements = depth < 4 ? below(4) : 0; statements > 0; --statements) {
      if (below(5) == 0) write_skipped_lines();
      line_ += 1 + static_cast<uint32_t>(below(3));
      const bool is_loop = below(3) == 0;
      const Quantity body = is_loop
                                ? new_counter([&](size_t i) { return count.values[i] * below(3); })
                                : part_of(count);
      const Quantity otherwise = is_loop ? count : combined(count, body, false);
      below(3) == 0 ? write_decision(body, otherwise, below(2) == 0)
                    : write_condition(body, otherwise);
      write_block(body, depth + 1);
      if (is_loop || below(2) == 0) continue;
      write_gap(otherwise);
      write_block(otherwise, depth + 1);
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
  std::vector<std::vector<uint8_t>> bitmaps_;
};

void expect_agreement(const coverage::report::FileListing& listing, const Model& model) {
  std::map<uint32_t, uint64_t> lines;
  for (const auto& [range, count] : listing.lines) {
    for (uint32_t line = range.first; line <= range.last; ++line) lines[line] = count;
  }
  EXPECT_EQ(lines, model.lines());
  decltype(model.branches) branches;
  for (const auto& [place, if_true, if_false] : listing.branches)
    branches[place.start] = {uint64_t{if_true.count}, uint64_t{if_false.count}};
  EXPECT_EQ(branches, model.branches);
  decltype(model.conditions) conditions;
  for (const auto& [place, is_covered] : listing.conditions) conditions[place.start] = is_covered;
  EXPECT_EQ(conditions, model.conditions);
  EXPECT_EQ(listing.totals, model.totals());
}

TEST(CoverageModel, AgreesOnGeneratedPrograms) {
  coverage::report::Totals all;
  for (uint32_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::map<std::string, Model> models = {{"a.c", {}}, {"b.c", {}}};
    std::vector<std::vector<MappedFunction>> functions(2);
    std::vector<std::string> runs(1 + seed % 3);
    for (auto& [file, model] : models) {
      for (uint32_t line = 1; model.entries.size() < 3; line += 2)
        FunctionWriter(random, file, line, model).emit(functions, runs);
    }
    std::vector<GivenProgram> programs;
    for (const auto& some : functions) {
      if (!some.empty()) programs.emplace_back(mapped(some));
    }
    const Measurement measurement = measured(programs, Inputs(runs.begin(), runs.end()));
    ASSERT_FALSE(measurement.reaches(Severity::Warning));
    const auto report =
        coverage::report::make_report(measurement.coverage.value(), {{0, 1}}, kOneThread);
    expect_agreement(report.files.at(0).listing, models["a.c"]);
    expect_agreement(report.files.at(1).listing, models["b.c"]);
    all += report.totals;
  }
  EXPECT_GT(all.lines.covered, 1000U);
  EXPECT_GT(all.lines.missed(), 1000U);
  for (const Figure figure : {all.branches, all.conditions}) {
    EXPECT_GT(figure.covered, 50U);
    EXPECT_GT(figure.missed(), 50U);
  }
}

}  // namespace
}  // namespace proflens::testing
