#pragma once

#include <span>

#include "base/diagnostics/reason.hpp"

namespace proflens {

/// What can be wrong with a file of any kind, or with getting at it.
enum class FileReason {
  EmptyFile,
  NoFunctions,
  UnknownMagic,
  Truncated,
  GzipTruncated,
  GzipCorrupt,
  GzipTooLarge,
  NestedTooDeeply,
  FileTooLarge,
  TooManyFiles,
  Unreadable,
  NoSuchFile,
  FileChanged,
  OutOfMemory,
  Crashed,
  FilesSetAside,
  NoProfileFound,
  InvalidOption,
};

std::span<const ReasonEntry> catalogue_of(FileReason);

}  // namespace proflens
