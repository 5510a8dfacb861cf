#include "coverage/llvm/listing.hpp"

#include <algorithm>

#include "coverage/llvm/notes.hpp"
#include "coverage/llvm/view.hpp"

namespace proflens::coverage::llvm_cov {
namespace {

constexpr size_t kNumberWidth = 5;
constexpr size_t kCountWidth = 7;
constexpr std::string_view kMarginStep = "  |";

bool never_ran(const Segment& segment) { return segment.has_count && segment.count == 0; }

/// Views lie inside each other as deep as macros do, so the open ones are kept in a vector.
class ViewWriter {
 public:
  ViewWriter(const SourceListing& listing, Draft draft)
      : listing_(listing),
        style_(listing.style),
        draft_(draft),
        out_(draft.out),
        gutter_(kNumberWidth + 1 + (listing.options.line_counts ? kCountWidth + 1 : 0)) {}

  void write_name(std::string_view name) {
    style_.write(tidy_path(name) + ":\n", out_, Colour::Cyan);
  }

  void write(View outermost) {
    for (open_.push_back(std::move(outermost)); !open_.empty() && !draft_.is_dropped;) {
      View& view = open_.back();
      if (!view.is_in_line) {
        view.advance() ? write_line(view) : open_.pop_back();
      } else if (const auto* use = view.expansions.take(view.line)) {
        open_expansion(view, use->at.column, use->item);
      } else if (const auto* instantiation = view.instantiations.take(view.line)) {
        open_instantiation(view, *instantiation->item);
      } else {
        finish_line(view);
      }
    }
  }

 private:
  std::string_view margin(size_t depth) {
    while (margins_.size() < depth * kMarginStep.size()) margins_ += kMarginStep;
    return std::string_view(margins_).substr(0, depth * kMarginStep.size());
  }

  void write_rule(View& view) {
    write_repeated("-", gutter_ + 4, out_ << margin(view.depth) << "  ");
    out_ << "\n";
    view.has_notes = true;
  }

  void write_cell(std::string_view text, size_t width, Colour colour = Colour::None) {
    write_repeated(" ", width - text.size(), out_);
    style_.write(text, out_, colour);
    out_ << "|";
  }

  void write_line(View& view) {
    const LineRun& counts = view.counts();
    out_ << margin(view.depth);
    write_cell(std::to_string(view.line).substr(0, kNumberWidth), kNumberWidth);
    if (listing_.options.line_counts) {
      write_cell(counts.is_mapped ? shown_count(listing_, counts.count) : "", kCountWidth,
                 counts.is_mapped && counts.has_several_regions ? Colour::Magenta : Colour::None);
    }
    const auto* first_use = view.expansions.peek(view.line);
    write_text(view, first_use != nullptr ? first_use->at.column : 0);
    if (listing_.options.regions) write_region_counts(view);
    view.is_in_line = true;
    view.has_notes = false;
  }

  /// Colour marks the code that never ran, and the macro use that starts in `use_column`.
  void write_text(const View& view, uint32_t use_column) {
    const std::string_view text = view.text();
    size_t done = 0;
    Colour colour = Colour::None;
    if (style_.has_colour) {
      const LineRun& counts = view.counts();
      if (counts.carried != nullptr && !counts.carried->is_gap && never_ran(*counts.carried))
        colour = Colour::OnRed;
      for (const Segment& segment : counts.segments) {
        const size_t end =
            std::clamp<size_t>(std::max(segment.start.column, 1U) - 1, done, text.size());
        style_.write(text.substr(done, end - done), out_, colour);
        done = end;
        const bool is_red = never_ran(segment) && (!segment.is_gap || colour == Colour::OnRed);
        colour = is_red ? Colour::OnRed : done + 1 == use_column ? Colour::OnCyan : Colour::None;
      }
    }
    style_.write(text.substr(done), out_, colour);
    out_ << "\n";
  }

  /// Marks the regions that start and end on the line, where their count is not the line's.
  void write_region_counts(const View& view) {
    const LineRun& counts = view.counts();
    if (counts.segments.empty()) return;
    const auto closed = counts.segments.first(counts.segments.size() - 1);
    const auto differs = [&](const Segment& one) {
      return one.is_entry && one.count != counts.count;
    };
    if (std::ranges::none_of(closed,
                             [&](const Segment& one) { return one.has_count && differs(one); }))
      return;
    write_repeated(" ", gutter_, out_ << margin(view.depth));
    uint64_t column = 1;
    for (const Segment& segment : closed) {
      if (!differs(segment)) continue;
      // A mapping may claim any column, so a mark goes only so far beyond the text.
      constexpr size_t kMostOverhang = 4096;
      const uint64_t start =
          std::min<uint64_t>(segment.start.column, view.text().size() + kMostOverhang);
      if (start > column) write_repeated(" ", static_cast<size_t>(start - column), out_);
      const std::string count = short_count(segment.count);
      out_ << "^" << count;
      column = start + 1 + count.size();
    }
    out_ << "\n";
  }

  void open_expansion(View& view, uint32_t column, View::Use use) {
    if (view.has_notes) {
      write_rule(view);
      write_repeated(" ", gutter_ + (view.depth > 0 ? 1 : 0), out_ << margin(view.depth));
      write_text(view, column);
    }
    write_rule(view);
    open_.push_back(View::of_part(listing_, *use.function, use.expanded, view.depth + 2));
  }

  void open_instantiation(View& view, const Function& function) {
    write_rule(view);
    out_ << margin(view.depth + 1) << " ";
    const std::string name = style_.name_of(function);
    if (function.count == 0)
      return style_.write("Unexecuted instantiation: " + name + "\n", out_, Colour::Red);
    write_name(name);
    open_.push_back(View::of_part(listing_, function, function.main_file_id, view.depth + 1));
  }

  void finish_line(View& view) {
    while (const auto* branch = view.branches.take(view.line)) {
      if (branch->starts_box) write_rule(view);
      write_branch(listing_, *branch->item, margin(view.depth + 1), out_);
    }
    while (const auto* decision = view.decisions.take(view.line)) {
      if (decision->starts_box) write_rule(view);
      write_decision(style_, *decision->item, margin(view.depth + 1), out_);
    }
    if (view.has_notes) write_rule(view);
    view.is_in_line = false;
  }

  const SourceListing& listing_;
  const Style& style_;
  Draft draft_;
  Sink& out_;
  /// The width of what stands before a line's text.
  size_t gutter_;
  std::string margins_;
  std::vector<View> open_;
};

}  // namespace

void SourceListing::write(const ListedFile& page, Draft draft) const {
  ViewWriter writer(*this, draft);
  if (page.functions.empty()) {
    if (!sources[page.file]) return;
    View view = View::of_file(*this, page.file);
    if (view.segments.empty()) return;
    if (names_files) writer.write_name(coverage.files[page.file].path);
    writer.write(std::move(view));
  }
  for (const Function* function : page.functions) {
    if (!sources[function->main_file()]) continue;
    writer.write_name(style.name_of(*function));
    writer.write(View::of_part(*this, *function, function->main_file_id, 0));
  }
  draft.out << "\n";
}

}  // namespace proflens::coverage::llvm_cov
