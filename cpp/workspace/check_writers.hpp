// The forms in which `proflens check` prints what it finds.
#pragma once

#include <memory>

#include "base/bytes/sink.hpp"
#include "workspace/check.hpp"

namespace proflens {

/// It is told of each file once, and keeps little of it.
class CheckWriter {
 public:
  virtual ~CheckWriter() = default;
  /// `file` is what the check made of the bytes.
  virtual void add(const Inspection& file, Bytes bytes) = 0;
  /// The check must be concluded.
  virtual void finish(const Check& check, const std::optional<std::string>& link) = 0;
};

/// Problems first, by cause. Unless it `lists_all`, it folds the healthy files into one line, and
/// all but the first few of each cause.
std::unique_ptr<CheckWriter> text_check_writer(Sink& out, bool colour, bool lists_all);
/// For a job's summary.
std::unique_ptr<CheckWriter> markdown_check_writer(Sink& out);
/// The commands by which a step of GitHub Actions makes annotations.
std::unique_ptr<CheckWriter> github_check_writer(Sink& out);

/// "3 files checked: 1 fine, ...", after the same line for any programs.
void write_tallies(const Check& check, Sink& out);

}  // namespace proflens
