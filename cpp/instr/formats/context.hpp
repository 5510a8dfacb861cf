#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/diagnostics/findings.hpp"
#include "base/diagnostics/result.hpp"
#include "base/releases.hpp"
#include "input/decoder.hpp"
#include "instr/formats/raw/record_source.hpp"
#include "instr/formats/signature.hpp"
#include "instr/model/format.hpp"
#include "instr/model/section.hpp"

namespace proflens {

class NameCache;

/// One profile of a raw file, which can hold several.
struct PartInfo {
  ByteRange range;
  uint32_t version;
  uint64_t flags;
  uint64_t functions;

  bool operator==(const PartInfo&) const = default;
};

/// What is known about a file, whether or not it could be read to its end.
struct FileInfo {
  std::optional<Format> format;
  std::optional<Signature> signature;
  /// Each once, in order of appearance. Text has none.
  std::vector<uint32_t> versions;
  /// The profiles of a raw file that were read in full.
  std::vector<PartInfo> parts;
  bool gzipped = false;
  /// In a raw file. An llvm-profdata that was built without zlib cannot read those.
  bool has_compressed_names = false;
  /// A whole raw file that even the llvm-profdata of its own release stops at.
  bool has_refused_layout = false;

  bool operator==(const FileInfo&) const = default;
};

/// Where a reader puts what it learns on the way. The fault that stops it is its result instead.
struct ReadContext {
  /// The LLVM release that is going to read the file, if the user named one.
  const Release* consumer = nullptr;
  /// For raw profiles that hold only counters. Without it, they are refused.
  const raw::RecordSource* record_source = nullptr;
  /// For raw files, if several are read.
  NameCache* name_cache = nullptr;
  FileInfo info;
  Findings findings;
};

struct VersionWord {
  uint32_t version;
  uint64_t flags;
};

/// Judges the version and then the flags of the header at `start`, which must have its preamble.
/// Fails only if proflens has no layout for the version.
Result<VersionWord> read_version_word(Bytes file, uint64_t start, const Signature& signature,
                                      bool (*is_supported)(uint32_t), ReadContext& context);

}  // namespace proflens
