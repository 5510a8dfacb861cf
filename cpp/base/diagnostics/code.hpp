#pragma once

#include <span>
#include <string_view>

namespace proflens {

enum class Severity { Note, Warning, Error };
inline constexpr std::string_view kSeverityIds[] = {"note", "warning", "error"};

/// A kind of finding. Its id is public and lasts; see catalogue/codes.cpp.
enum class Code {
  RawVersionMismatch,
  IndexedVersionTooNew,
  ReaderRefuses,
  UnsupportedVersion,
  UnknownFlag,
  EmptyRawProfile,
  NoFunctions,
  Truncated,
  ValueDataMissing,
  Malformed,
  UncompressFailed,
  MissingCorrelationInfo,
  NotAProfile,
  SetAside,
  MergedBesideRuns,
  LimitExceeded,
  AppendedProfiles,
  UnusualLayout,
  Unreadable,
  OutOfMemory,
  InternalError,
  ZeroedData,
  ConcurrentWriters,
  MixedCompilers,
  TextModeDamage,
  StrayBytes,
  Wrapped,
  NothingExecuted,
  NeverRun,
  MisleadingExtension,
  OddOneOut,
  Salvaged,
  ImplausibleCounter,
  MixedInstrumentation,
  HashMismatch,
  CountMismatch,
  CounterOverflow,
  DataDropped,
  UnsupportedData,
  MergeFailed,
  InputsLeftOut,
  InvalidOption,
  CompilerMismatch,
  VersionInDoubt,
  NoProfileWritten,
  PathUnknown,
  PatternRejected,
  SurprisingPath,
  SharedProfileName,
  GcovPrefixIgnored,
  ThresholdMissed,
  BadLink,
  BadArchive,
  DownloadFailed,
  WrongProgram,
  NoCoverageMapping,
  StaleFunction,
  NegativeCount,
  StaleSource,
};

/// Whether the fault lies with the chosen LLVM release and not with the file.
constexpr bool is_about_the_consumer(Code code) {
  return code == Code::RawVersionMismatch || code == Code::IndexedVersionTooNew ||
         code == Code::ReaderRefuses;
}

struct CodeEntry {
  Code code;
  std::string_view id;
  std::string_view title;
  /// Paragraphs, one to a line.
  std::string_view explanation;
  /// A page of the manual, without its extension.
  std::string_view manual_page;
};

std::span<const CodeEntry> all_codes();
const CodeEntry& entry_of(Code code);
const CodeEntry* find_code(std::string_view id);
std::string_view name_of(Severity severity);

}  // namespace proflens
