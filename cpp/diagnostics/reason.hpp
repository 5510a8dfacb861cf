#pragma once

#include <span>
#include <string_view>

#include "diagnostics/code.hpp"

namespace proflens {

/// One message of the catalogue. A code has one reason or several.
enum class Reason {
  // catalogue/versions.cpp
  RawOlderThanTool,
  RawNewerThanTool,
  IndexedNewerThanTool,
  FutureVersion,
  RetiredVersion,
  UnknownFlag,
  UnknownHashType,
  // catalogue/files.cpp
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
  FileChanged,
  OutOfMemory,
  Crashed,
  // catalogue/raw.cpp
  ImpossibleSectionSize,
  BinaryIdsUnaligned,
  BinaryIdEmpty,
  BinaryIdOverrun,
  BinaryIdNoRoomForLength,
  ZeroCounters,
  CounterOffsetNegative,
  CounterOffsetOutOfBounds,
  CounterRangeOverrun,
  BitmapOutOfBounds,
  RecordsOverlap,
  TooManyValueSites,
  EmptyFunctionName,
  UnnamedRecord,
  NameBlockOverrun,
  NameBlockCorrupt,
  NamesTooLarge,
  AppendedNamesTooLarge,
  ValueBlockUnaligned,
  ValueBlockOverrun,
  InvalidValueKindCount,
  InvalidValueKind,
  RepeatedValueKind,
  KindRecordOverrun,
  ValueSitesDiffer,
  ValueDataMissing,
  NextHeaderTruncated,
  NextHeaderNoRoom,
  NextHeaderMagic,
  NextHeaderUnaligned,
  AppendedProfiles,
  UnpaddedSection,
  ZerosBeforeNames,
  EarlyRelativePointers,
  NeedsCorrelation,
  // catalogue/indexed.cpp
  SectionOffsetMisplaced,
  BucketCountInvalid,
  BucketMisplaced,
  EntryCountDiffers,
  FieldOverrun,
  EmptyProfileData,
  NameHashDiffers,
  TrailingBytes,
  // catalogue/text.cpp
  TextTruncated,
  UnknownHeaderLine,
  LateHeaderLine,
  HashNotInteger,
  CounterNumberNotInteger,
  CountNotInteger,
  FieldNotInteger,
  TextValueKindCount,
  ValueWithoutCount,
  // catalogue/causes.cpp
  AllZeros,
  ZeroedRange,
  HeaderInsideProfile,
  HeadlessRun,
  PagesInserted,
  RepeatedRuns,
  ForeignPart,
  ForeignRecords,
  WrongVersionWord,
  CarriageReturnsAdded,
  CarriageReturnsRemoved,
  LineFeedsReplaced,
  ZerosRemoved,
  BytesReplaced,
  EncodedAsUtf8,
  EncodedAsUtf16,
  BytesBefore,
  BytesAfter,
  BytesInside,
  NothingExecuted,
  MisleadingExtension,
  FrontEndHashes,
  OddVersion,
  OddBinaryId,
  Salvageable,
  Salvaged,
  NothingSalvaged,
  // catalogue/other_files.cpp
  GcovCounts,
  GcovNotes,
  SampleProfile,
  HeapProfile,
  OtherProfile,
  Program,
  LfsPointer,
  WebPage,
  OtherText,
  Wrapped,
  // catalogue/paths.cpp
  NotInstrumented,
  FlagsConflict,
  FlagTooNew,
  NoFileName,
  ContinuousNeedsRelocation,
  DriveAfterPrefix,
  GcdaPathUnknown,
  ReleaseNotModelled,
  DefaultNameInDoubt,
  RunnerSetsVariable,
  BinaryIdAssumed,
  VariableAmongFlags,
  SpecifierRepeated,
  TmpdirUnset,
  NoBinaryId,
  SpecifierDropped,
  SpecifierKept,
  ShellSyntax,
  FlagTakesDirectory,
  DirectoryNotCreated,
  ContinuousModeLost,
  ProfileDiscarded,
  VariableMisspelt,
  EmptyFileLeft,
  SharedName,
  PrefixOnlyForGcda,
  PrefixOnlyForCompiledPath,
  // catalogue/merging.cpp
  ImplausibleCounter,
  MixedKinds,
  HashMismatch,
  RecordsDiffer,
  CounterOverflow,
  ValuesCut,
  UnmergeableData,
  UnmergeableDataDropped,
  NameNotText,
  InputsRejected,
  InputsOutOfMemory,
  NothingMerged,
  InputsLeftOut,
  OnlyEmptyInputs,
  AllFilteredOut,
  InvalidOption,
  CannotHold,
  FlagNotHeld,
  TargetsUnnamed,
  HashSchemeDiffers,
  LocalNamesDiffer,
  BitmapNumberingDiffers,
  VersionInDoubt,
  // catalogue/comparing.cpp
  KindsDiffer,
  OverlapTooLow,
  TotalTooLow,
  BaseWithoutCounts,
  // catalogue/transport.cpp
  LinkCut,
  LinkAltered,
  LinkTooNew,
  LinkTooLarge,
  ArchiveDamaged,
  ArchiveTooDeep,
  ArchiveTooLarge,
  HttpError,
  FetchRefused,
  LoginPage,
  BadAddress,
};

/// Messages and advice are templates: `{fact}` is a fact's value, `{fact|noun}` a number with its
/// noun in singular or plural, and `[...]` a part that is left out when it names an absent fact.
/// A private fact may stand only in such a part.
struct ReasonEntry {
  Reason reason;
  std::string_view id;
  Code code;
  Severity severity;
  /// LLVM's `instrprof_error` for the same fault, if it has one.
  std::string_view llvm_error;
  std::string_view message;
  /// One piece of advice to a line.
  std::string_view advice;
};

std::span<const ReasonEntry> all_reasons();
const ReasonEntry& entry_of(Reason reason);

}  // namespace proflens
