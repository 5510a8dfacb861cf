#pragma once

#include <string>
#include <string_view>

namespace proflens::paths {

/// Starts with a drive, as `C:\`, or with a server, as `\\host`.
bool is_windows_root(std::string_view path);

/// Paths of the system that the program runs on, which need not be this one. Nothing here looks
/// at a file system.
class PathSyntax {
 public:
  explicit PathSyntax(bool windows) : windows_(windows) {}

  bool is_separator(char c) const { return c == '/' || (windows_ && c == '\\'); }
  bool has_drive(std::string_view path) const;
  bool is_relative(std::string_view path) const { return root_of(path).empty(); }
  /// Up to and with the last separator.
  std::string_view directory_of(std::string_view path) const;

  /// With exactly one separator between them, of the kind that they use.
  std::string joined(std::string_view directory, std::string_view path) const;
  /// Against `cwd`, if there is one, and without `.`, `..` and doubled separators.
  std::string resolved(std::string_view path, std::string_view cwd) const;

 private:
  std::string_view root_of(std::string_view path) const;
  std::string normalised(std::string_view path) const;

  bool windows_;
};

}  // namespace proflens::paths
