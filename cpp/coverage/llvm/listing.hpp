#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coverage/llvm/in_order.hpp"
#include "coverage/llvm/style.hpp"
#include "coverage/llvm/summary.hpp"

// The text of `llvm-cov show`.
namespace proflens::coverage::llvm_cov {

enum class BranchView { None, Counts, Percentages };

struct ListingOptions {
  bool line_counts = true;
  bool regions = false;
  bool expansions = false;
  bool instantiations = true;
  bool decisions = false;
  /// Whether any count above 0 is shown as 1.
  bool binary_counts = false;
  BranchView branches = BranchView::None;
};

/// What is listed of one file: all of it, or only some functions.
struct ListedFile {
  FileIndex file = 0;
  std::vector<const Function*> functions;
};

/// Without a choice, each file whole. With one, those files that have a chosen function, by path.
std::vector<ListedFile> listed_files(const Coverage& coverage, std::span<const FileIndex> files,
                                     const Choice& choice);

/// The files whose text those pages show, rising.
std::vector<FileIndex> sources_of(const Coverage& coverage, std::span<const ListedFile> pages,
                                  const ListingOptions& options);

/// The lines of a source, without their ends.
using SourceLines = std::vector<std::string_view>;
SourceLines source_lines(std::string_view text);

struct SourceListing {
  const Coverage& coverage;
  /// By file. What would need a missing one is left out.
  std::span<const std::optional<SourceLines>> sources;
  ListingOptions options;
  Style style;
  /// Whether the text of a whole file is headed by its path.
  bool names_files = true;

  void write(const ListedFile& page, Draft draft) const;
};

}  // namespace proflens::coverage::llvm_cov
