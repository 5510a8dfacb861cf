#pragma once

#include <string>

#include "bytes/sink.hpp"

namespace proflens::cli {

/// Begins the name of an unfinished output, which only a killed process leaves behind.
inline constexpr std::string_view kTemporaryPrefix = ".proflens-";

/// A file that appears, whole, when it is committed; or a stream that is written as it goes.
/// Failures throw std::system_error.
class Output {
 public:
  /// "-" is standard output. A device or a pipe is written in place.
  explicit Output(const std::string& path);
  static Output standard_error();
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  Sink& sink() { return sink_; }
  /// For what is meant to be read back: only a terminal gets it with control characters escaped.
  void write_exact_text(const std::function<void(Sink&)>& write);
  bool is_terminal() const;
  bool wants_colour() const;
  /// Does all of `commit` but the rename, which is the least likely to fail.
  void finish_writing();
  void commit();

 private:
  Output(std::string name, int descriptor);
  void write_all(Bytes bytes) const;
  [[noreturn]] void fail() const;

  std::string name_;
  int descriptor_;
  /// Where the bytes go until they are renamed to `destination_`, if they are.
  std::string temporary_;
  std::string destination_;
  Sink sink_{[this](Bytes bytes) { write_all(bytes); }};
};

}  // namespace proflens::cli
