#include "coverage/llvm/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace proflens::coverage::llvm_cov {
namespace {

constexpr size_t kLeastNameWidth = 25;

struct Heading {
  std::string_view text;
  size_t width;
};

/// Three columns: how many, how many were missed, and the share that was covered.
struct Measure {
  Tally Summary::* tally;
  /// Null if it is always shown.
  bool ReportColumns::* is_shown;
  std::array<Heading, 3> headings;
  /// Which tallies choose the colours of the last two. Null for none.
  Tally Summary::* colours_missed;
  Tally Summary::* colours_share;
};

// clang-format off
constexpr Measure kFileMeasures[] = {
  {&Summary::regions, &ReportColumns::regions,
   {{{"Regions", 12}, {"Missed Regions", 18}, {"Cover", 10}}}, &Summary::regions, &Summary::regions},
  {&Summary::functions, nullptr,
   {{{"Functions", 12}, {"Missed Functions", 18}, {"Executed", 10}}}, nullptr, &Summary::functions},
  {&Summary::instantiations, &ReportColumns::instantiations,
   {{{"Instantiations", 16}, {"Missed Insts.", 16}, {"Executed", 10}}}, nullptr, &Summary::instantiations},
  {&Summary::lines, nullptr,
   {{{"Lines", 12}, {"Missed Lines", 18}, {"Cover", 10}}}, &Summary::lines, &Summary::lines},
  {&Summary::branches, &ReportColumns::branches,
   {{{"Branches", 12}, {"Missed Branches", 18}, {"Cover", 10}}}, &Summary::lines, &Summary::lines},
  {&Summary::conditions, &ReportColumns::conditions,
   {{{"MC/DC Conditions", 20}, {"Missed Conditions", 21}, {"Cover", 10}}}, &Summary::lines, &Summary::lines},
};

constexpr Measure kFunctionMeasures[] = {
  {&Summary::regions, nullptr,
   {{{"Regions", 10}, {"Miss", 8}, {"Cover", 8}}}, &Summary::regions, &Summary::regions},
  {&Summary::lines, nullptr,
   {{{"Lines", 10}, {"Miss", 8}, {"Cover", 8}}}, &Summary::lines, &Summary::lines},
  {&Summary::branches, &ReportColumns::branches,
   {{{"Branches", 10}, {"Miss", 8}, {"Cover", 8}}}, &Summary::lines, &Summary::branches},
  {&Summary::conditions, &ReportColumns::conditions,
   {{{"MC/DC Conditions", 20}, {"Miss", 8}, {"Cover", 8}}}, &Summary::lines, &Summary::conditions},
};
// clang-format on

Colour colour_of(const Summary& summary, Tally Summary::* tally) {
  if (tally == nullptr) return Colour::None;
  if ((summary.*tally).missed() == 0) return Colour::Green;
  return (summary.*tally).percent() >= 80 ? Colour::Yellow : Colour::Red;
}

class Table {
 public:
  /// What stands for the share of nothing.
  enum class Nothing { Dash, Zero };

  Table(const Report& report, std::span<const Measure> measures, Nothing nothing, Sink& out)
      : style_(report.style), nothing_(nothing), out_(out) {
    for (const Measure& measure : measures) {
      if (measure.is_shown == nullptr || report.columns.*measure.is_shown)
        measures_.push_back(&measure);
    }
  }

  void make_room_for(std::string_view name) { name_width_ = std::max(name_width_, name.size()); }

  void write_headings(std::string_view first) {
    write_name(first);
    for (const Measure* measure : measures_) {
      for (const auto& [text, width] : measure->headings)
        out_ << fmt::format("{:>{}}", text, width);
    }
    out_ << "\n";
    write_rule();
  }

  void write_rule() {
    write_repeated("-", name_width_, out_);
    for (const Measure* measure : measures_) {
      for (const Heading& heading : measure->headings) write_repeated("-", heading.width, out_);
    }
    out_ << "\n";
  }

  void write_row(std::string_view name, const Summary& summary) {
    write_name(name);
    for (const Measure* measure : measures_) {
      const Tally tally = summary.*measure->tally;
      const auto& [count, missed, share] = measure->headings;
      out_ << fmt::format("{:{}}", tally.count, count.width);
      style_.write(fmt::format("{:{}}", tally.missed(), missed.width), out_,
                   colour_of(summary, measure->colours_missed));
      if (tally.count == 0 && nothing_ == Nothing::Dash) {
        out_ << fmt::format("{:>{}}", "-", share.width);
      } else {
        style_.write(fmt::format("{:{}.2f}%", tally.percent(), share.width - 1), out_,
                     colour_of(summary, measure->colours_share));
      }
    }
    out_ << "\n";
  }

 private:
  void write_name(std::string_view name) {
    style_.write(name, out_);
    write_repeated(" ", name_width_ - std::min(name.size(), name_width_), out_);
  }

  const Style& style_;
  Nothing nothing_;
  Sink& out_;
  std::vector<const Measure*> measures_;
  size_t name_width_ = kLeastNameWidth;
};

/// The length of the folders that the paths of several files all start with.
size_t shared_prefix(const Coverage& coverage, std::span<const FileIndex> files) {
  if (files.size() < 2) return 0;
  std::string_view shared = coverage.files[files.front()].path;
  for (const FileIndex file : files)
    shared = {shared.begin(), std::ranges::mismatch(shared, coverage.files[file].path).in1};
  const size_t slash = shared.rfind('/');
  return slash == std::string_view::npos ? 0 : slash + 1;
}

}  // namespace

void Report::write_files(const Choice& choice, const Threads& threads, Sink& out) const {
  std::vector<Summary> summaries(files.size());
  threads.share(
      files.size(),
      [&](size_t item, size_t) { summaries[item] = summarise(coverage, files[item], choice); }, {});
  const size_t prefix = shared_prefix(coverage, files);
  const auto name_of = [&](size_t item) {
    return std::string_view(coverage.files[files[item]].path).substr(prefix);
  };
  Table table(*this, kFileMeasures, Table::Nothing::Dash, out);
  for (size_t item = 0; item < files.size(); ++item) table.make_room_for(name_of(item));
  table.write_headings("Filename");
  Summary totals;
  std::vector<size_t> without_functions;
  for (size_t item = 0; item < files.size(); ++item) {
    totals += summaries[item];
    if (summaries[item].functions.count > 0) {
      table.write_row(tidy_path(name_of(item)), summaries[item]);
    } else if (!choice) {
      without_functions.push_back(item);
    }
  }
  if (!without_functions.empty()) out << "\nFiles which contain no functions:\n";
  for (const size_t item : without_functions) table.write_row(tidy_path(name_of(item)), {});
  table.write_rule();
  table.write_row("TOTAL", totals);
}

void Report::write_functions(Sink& out) const {
  Table table(*this, kFunctionMeasures, Table::Nothing::Zero, out);
  for (const FileIndex& file : files) {
    const std::vector<const Function*> functions = functions_under(coverage, file);
    std::vector<std::string> names;
    names.reserve(functions.size());
    for (const Function* function : functions)
      table.make_room_for(names.emplace_back(style.name_of(*function)));
    if (&file != files.data()) out << "\n";
    style.write("File '" + coverage.files[file].path + "':\n", out);
    table.write_headings("Name");
    if (functions.empty()) continue;
    Summary totals;
    for (size_t index = 0; index < functions.size(); ++index) {
      const Summary summary = summarise(*functions[index]);
      totals += summary;
      table.write_row(names[index], summary);
    }
    table.write_rule();
    table.write_row("TOTAL", totals);
  }
}

}  // namespace proflens::coverage::llvm_cov
