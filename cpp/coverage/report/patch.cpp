#include "coverage/report/patch.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "base/diagnostics/wording.hpp"
#include "base/text_lines.hpp"
#include "coverage/report/patch_names.hpp"
#include "coverage/report/path_ends.hpp"
#include "coverage/report/reasons.hpp"
#include "coverage/report/source_text.hpp"

namespace proflens::coverage::report {
namespace {

/// Far beyond any source, and so low that sums of two cannot overflow.
constexpr uint32_t kLastLine = 1'000'000'000;

bool take(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

bool take_number(std::string_view& text, uint32_t& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error == std::errc() && number <= kLastLine;
}

/// One side of a hunk: its next line, and how many are left.
struct HunkSide {
  uint32_t line = 0;
  uint32_t left = 1;

  bool take_from(std::string_view& text) {
    if (!take_number(text, line) || (take(text, ",") && !take_number(text, left))) return false;
    if (left == 0) ++line;  // An empty side names the line before it.
    return true;
  }
  uint32_t step() {
    --left;
    return line++;
  }
};

/// What one patch does to one file.
struct Edit {
  LineSet removed;
  LineSet added;

  /// The added lines, and those of `earlier` that are left, where they are afterwards.
  LineSet applied_to(const LineSet& earlier) const {
    LineSet all = added;
    auto removal = removed.begin();
    auto addition = added.begin();
    uint64_t gone = 0;
    uint64_t come = 0;
    for (const LineRange range : earlier) {
      for (uint64_t line = range.first; line <= range.last; ++line) {
        while (removal != removed.end() && removal->last < line) gone += removal++->size();
        if (removal != removed.end() && removal->first <= line) continue;
        while (addition != added.end() && addition->first <= line - gone + come)
          come += addition++->size();
        const auto moved = static_cast<uint32_t>(line - gone + come);
        all.push_back({moved, moved});
      }
    }
    return united(std::move(all));
  }
};

class PatchReader {
 public:
  explicit PatchReader(std::string_view text) : lines_(split_lines(text)) {
    for (std::string_view& line : lines_) {
      while (line.ends_with('\r')) line.remove_suffix(1);
    }
  }

  Result<std::vector<PatchedFile>> read() && {
    bool is_patch = false;
    while (next_ < lines_.size()) {
      std::string_view line = lines_[next_++];
      if (take(line, "diff --git ")) {
        header_ = {.git_names = line};
        is_patch = true;
      } else if (line.starts_with("diff --cc ") || line.starts_with("diff --combined ")) {
        return not_a_patch("it is the combined diff of a merge");
      } else if (!header_.git_names.empty() && take(line, "rename from ")) {
        header_.renamed_from = name_in_header(line);
      } else if (!header_.git_names.empty() && take(line, "rename to ")) {
        rename_to(header_.new_name = name_in_header(line));
      } else if (!header_.git_names.empty() && take(line, "copy to ")) {
        header_.new_name = name_in_header(line);
      } else if (!header_.git_names.empty() && take(line, "index ")) {
        header_.blobs = line.substr(0, line.find(' '));
      } else if (take(line, "--- ") && ahead(0).starts_with("+++ ")) {
        TRY(read_file(name_in_header(line), name_in_header(lines_[next_++].substr(4))));
        is_patch = true;
      } else if (line.starts_with("Only in ") || line.starts_with("Binary files ")) {
        is_patch = true;
      }
    }
    if (!is_patch) return not_a_patch("it has no lines that start with `---`, `+++` and `@@`");
    std::vector<PatchedFile> files;
    for (auto& [path, file] : files_) {
      if (!file.added.empty()) files.push_back(std::move(file));
    }
    return files;
  }

  static Failure not_a_patch(std::string_view detail) {
    return fail(Diagnostic(ReportReason::NotAPatch).with("detail", detail));
  }

 private:
  /// What git says of a file before its hunks.
  struct Header {
    std::string_view git_names;
    std::string renamed_from;
    std::string new_name;
    /// `OLD..NEW`, the hashes of its content.
    std::string_view blobs;
  };

  std::string_view ahead(size_t lines) const {
    return next_ + lines < lines_.size() ? lines_[next_ + lines] : "";
  }

  /// At the line that was taken last.
  Failure damaged(std::string_view detail) const {
    return fail(Diagnostic(ReportReason::PatchDamaged).at_line(next_).with("detail", detail));
  }

  void rename_to(const std::string& path) {
    auto earlier = files_.extract(header_.renamed_from);
    if (earlier) files_[path] = {path, ends_of(path).size(), std::move(earlier.mapped().added)};
  }

  Result<> read_file(const std::string& old_name, const std::string& new_name) {
    const Header header = std::exchange(header_, {});
    PatchedFile file = header.new_name.empty()
                           ? file_named_by(old_name, new_name, header.git_names)
                           : PatchedFile{header.new_name, ends_of(header.new_name).size()};
    if (!ahead(0).starts_with("@@ ")) return damaged("no hunk follows the names of a file");
    const std::string_view earlier = std::exchange(blobs_[file.path], header.blobs);
    if (!earlier.empty() && header.blobs.ends_with(earlier.substr(0, earlier.find('.'))) &&
        !earlier.ends_with(header.blobs.substr(0, header.blobs.find('.'))))
      return damaged("its newest commit comes first, as from `git log` without `--reverse`");
    Edit edit;
    for (uint32_t reached = 0; ahead(0).starts_with("@@ ");) TRY(read_hunk(edit, reached));
    PatchedFile& known = files_[file.path];
    file.added = edit.applied_to(known.added);
    known = std::move(file);
    return {};
  }

  Result<> read_hunk(Edit& edit, uint32_t& reached) {
    std::string_view head = lines_[next_++];
    HunkSide before;
    HunkSide after;
    if (!take(head, "@@ -") || !before.take_from(head) || !take(head, " +") ||
        !after.take_from(head) || !take(head, " @@")) {
      return damaged("a hunk should start like `@@ -12,3 +12,4 @@`");
    }
    if (before.line == 0 || after.line == 0) return damaged("a hunk starts on line 0");
    if (after.line < reached) return damaged("a hunk starts before the end of the one above it");
    while (before.left > 0 || after.left > 0) {
      if (next_ == lines_.size()) return damaged("it ends within a hunk");
      const std::string_view line = lines_[next_++];
      // Editors and mailers strip the space of an empty line of context.
      const char mark = line.empty() ? ' ' : line.front();
      if (mark == '+' && after.left > 0) {
        const uint32_t added = after.step();
        append(edit.added, {added, added});
      } else if (mark == '-' && before.left > 0) {
        const uint32_t removed = before.step();
        append(edit.removed, {removed, removed});
      } else if (mark == ' ' && before.left > 0 && after.left > 0) {
        before.step();
        after.step();
      } else if (mark != '\\') {
        return damaged("a hunk has other lines than its head declares");
      }
    }
    if (ahead(0).starts_with('\\')) ++next_;
    if (ahead(0).starts_with('+')) {
      ++next_;
      return damaged("a hunk has other lines than its head declares");
    }
    reached = after.line;
    return {};
  }

  std::vector<std::string_view> lines_;
  size_t next_ = 0;
  Header header_;
  std::map<std::string, PatchedFile> files_;
  std::map<std::string, std::string_view> blobs_;
};

}  // namespace

Result<std::vector<PatchedFile>> read_patch(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    return PatchReader::not_a_patch("it is saved as UTF-16");
  take(text, kByteOrderMark);
  if (text.starts_with("\x1b[") || text.contains("\n\x1b[1mdiff "))
    return PatchReader::not_a_patch("it has a terminal's colours");
  if (text.find_first_not_of(" \t\r\n") == text.npos) return {};
  return PatchReader(text).read();
}

}  // namespace proflens::coverage::report
