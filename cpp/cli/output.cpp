#include "cli/output.hpp"

#include <climits>
#include <filesystem>
#include <utility>

#include "base/diagnostics/wording.hpp"
#include "base/escape.hpp"
#include "base/text_lines.hpp"
#include "cli/commands.hpp"
#include "cli/file_status.hpp"
#include "cli/terminal.hpp"

namespace proflens::cli {
namespace {

namespace fs = std::filesystem;

std::optional<int> descriptor_at(const fs::path& path) {
  if (path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  const auto number = text::parse_number(path.filename().string());
  const fs::path folder = path.parent_path();
  const bool lists_descriptors = folder == "/dev/fd" || folder == "/proc/self/fd";
  return number && number <= INT_MAX && lists_descriptors ? std::optional(static_cast<int>(*number))
                                                          : std::nullopt;
}

/// The link that /proc has for a descriptor leads to a file which others go on writing to.
bool is_descriptor_link(const fs::path& path) {
  return descriptor_at(path) ||
         (path.string().starts_with("/proc/") && path.parent_path().filename() == "fd");
}

/// Unlike `canonical`, it also follows a link to a file that is yet to be written.
fs::path behind_links(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code absent;
  for (int links = 0; links < kMostLinks && !is_descriptor_link(path) && is_symlink(path, absent);
       ++links) {
    path = path.parent_path() / read_symlink(path);
  }
  return path;
}

/// In Node, only the standard streams are inherited.
bool is_inherited([[maybe_unused]] int descriptor) {
#ifdef __EMSCRIPTEN__
  return descriptor <= STDERR_FILENO;
#else
  return true;
#endif
}

}  // namespace

std::optional<int> descriptor_named_by(const std::string& path) {
  return path == "-" ? STDOUT_FILENO : descriptor_at(behind_links(path));
}

void check_output_is_not(const std::string& input, const std::string& output) {
  if (!descriptor_named_by(output) && is_same_file(input == "-" ? "/dev/stdin" : input, output))
    throw UsageError("the output would replace the input " + input);
}

Output::Output(std::string name, int descriptor)
    : name_(std::move(name)), descriptor_(descriptor) {}

Output Output::standard_error() { return {"standard error", STDERR_FILENO}; }

Output::Output(const std::string& path) : Output(path == "-" ? "standard output" : path, -1) {
  if (const auto named = descriptor_named_by(path); named && is_inherited(*named)) {
    descriptor_ = *named;
    return;
  }
  // Behind a symbolic link, so that the link survives a rename.
  const fs::path target = behind_links(path);
  const FileStatus::Kind kind = status_of(path).kind;
  if (!is_descriptor_link(target) &&
      (kind == FileStatus::Regular || kind == FileStatus::Unreachable)) {
    file_.emplace(target.string(), name_);
    return;
  }
  opened_.reset(open(path.c_str(), O_WRONLY | O_APPEND));
  if (!opened_) fail_to_write(name_);
  descriptor_ = *opened_;
}

void Output::write_exact_text(const std::function<void(Sink&)>& produce) {
  if (!is_terminal()) return produce(sink_);
  const std::string text = collect(produce);
  for (const std::string_view line : split_lines(text)) sink_ << escaped(line) << "\n";
}

bool Output::is_terminal() const { return !file_ && isatty(descriptor_) != 0; }

bool Output::wants_colour() const { return !file_ && shows_colour(is_terminal()); }

void Output::finish_writing() {
  sink_.flush();
  if (file_ && !std::exchange(is_synced_, true)) file_->sync();
}

void Output::commit() {
  finish_writing();
  if (file_) file_->commit();
}

void Output::write(Bytes bytes) {
  if (file_) return file_->write(bytes);
  if (write_all(descriptor_, bytes)) return;
  if (errno == EPIPE && descriptor_ == STDOUT_FILENO) throw ReaderLeft();
  fail_to_write(name_);
}

}  // namespace proflens::cli
