#pragma once

#include <algorithm>

#include "coverage/llvm/listing.hpp"
#include "coverage/segments.hpp"

namespace proflens::coverage::llvm_cov {

/// What is shown under lines, in the order in which it is written.
template <typename Item>
class Notes {
 public:
  struct Note {
    Position at;
    /// Whether it is set off from the one before.
    bool starts_box = true;
    Item item;
  };

  void add(Position at, Item item) { notes_.push_back({at, true, item}); }
  /// It shares a box with the one that was added last, if that has the same line.
  void add_to_box(uint32_t line, Item item) {
    notes_.push_back({{line, 0}, notes_.empty() || notes_.back().at.line != line, item});
  }
  void sort() { std::ranges::stable_sort(notes_, {}, &Note::at); }

  const Note* peek(uint32_t line) const {
    return next_ < notes_.size() && notes_[next_].at.line == line ? &notes_[next_] : nullptr;
  }
  const Note* take(uint32_t line) { return peek(line) != nullptr ? &notes_[next_++] : nullptr; }

 private:
  std::vector<Note> notes_;
  size_t next_ = 0;
};

/// The lines of a file, a function or an expansion, and how far they have been written.
struct View {
  struct Use {
    const Function* function;
    FileId expanded;
  };

  /// The sources that these two show must be there.
  static View of_file(const SourceListing& listing, FileIndex file);
  static View of_part(const SourceListing& listing, const Function& function, FileId id,
                      size_t depth);

  /// Goes to the next line, if there is one.
  bool advance();
  std::string_view text() const { return (*source)[line - 1]; }
  const LineRun& counts() const;

  const SourceLines* source = nullptr;
  std::vector<Segment> segments;
  std::vector<LineRun> runs;
  Notes<Use> expansions;
  Notes<const Function*> instantiations;
  Notes<const Branch*> branches;
  Notes<const Decision*> decisions;
  size_t depth = 0;

  uint32_t line = 0;
  uint32_t last_line = UINT32_MAX;
  size_t run = 0;
  /// Whether the line is written, but not yet all that goes under it.
  bool is_in_line = false;
  bool has_notes = false;
};

}  // namespace proflens::coverage::llvm_cov
