#pragma once

#include <optional>
#include <string>

#include "base/bytes/sink.hpp"
#include "cli/staged_file.hpp"

namespace proflens::cli {

/// The open descriptor that a path stands for: 1 for "-" and /dev/stdout, 3 for /dev/fd/3.
std::optional<int> descriptor_named_by(const std::string& path);

/// Throws a UsageError if the output is this input.
void check_output_is_not(const std::string& input, const std::string& output);

/// A file that appears, whole, when it is committed; or a stream that is written as it goes.
/// Failures throw std::system_error.
class Output {
 public:
  /// An open descriptor, a device or a pipe is a stream.
  explicit Output(const std::string& path);
  static Output standard_error();
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

  Sink& sink() { return sink_; }
  /// For what is meant to be read back: only a terminal gets it with control characters escaped.
  void write_exact_text(const std::function<void(Sink&)>& produce);
  bool is_terminal() const;
  bool wants_colour() const;
  /// Does all of `commit` but the replacing of the file, which is the least likely to fail.
  void finish_writing();
  void commit();

 private:
  Output(std::string name, int descriptor);
  void write(Bytes bytes);

  std::string name_;
  /// Of a stream, or -1.
  int descriptor_;
  Descriptor opened_;
  std::optional<StagedFile> file_;
  bool is_synced_ = false;
  Sink sink_{[this](Bytes bytes) { write(bytes); }};
};

}  // namespace proflens::cli
