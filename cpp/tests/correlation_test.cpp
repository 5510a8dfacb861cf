// Runs that hold only counters, and the programs that have their records.
#include <random>

#include "base/bytes/md5.hpp"
#include "base/bytes/zlib.hpp"
#include "base/diagnostics/limits.hpp"
#include "cli/system_threads.hpp"
#include "program/correlation/correlator.hpp"
#include "program/correlation/reasons.hpp"
#include "program/dwarf/reasons.hpp"
#include "tests/support/dwarf_builder.hpp"
#include "tests/support/merging.hpp"

namespace proflens::testing {
namespace {

using program::Correlator;
using Functions = std::vector<Record>;
using Sections = std::vector<ObjectFile::Section>;

const std::string kId(16, '\x11');
const std::string kOtherId(16, '\x22');
const Functions kApp = {{"main", 0xfedc'ba98'7654'3210, {1, 10}}, {"a.c;f", 9, {20}}};
const std::string kAppAsText = "main 0xfedcba9876543210 [1 10]\na.c;f 0x9 [20]\n";
constexpr uint64_t kCountersAt = 0x4000;
constexpr uint64_t kBitmapsAt = 0x5000;

RawProfile run_of(const Functions& functions = kApp, const std::string& id = kId) {
  RawProfile run{.records = functions, .correlated = true};
  if (!id.empty()) run.binary_ids = {id};
  return run;
}

/// Of raw version 10 and 64 bits.
std::string records_of(const Functions& functions, uint64_t counters = kCountersAt) {
  std::string records;
  uint64_t bitmap = kBitmapsAt;
  for (const Record& function : functions) {
    records += numbers(8, {name_ref_of(function.name), function.hash, counters, bitmap, 0, 0}) +
               numbers(4, {function.counters.size(), 1, 0, function.bitmap.size()});
    counters += 8 * function.counters.size();
    bitmap += function.bitmap.size();
  }
  return records;
}

std::string program_with(Sections sections, const std::string& id = kId,
                         const DebugUnit& target = {}) {
  sections.push_back({"__llvm_prf_cnts", std::string(24, '\0'), kCountersAt});
  return elf({sections, id}, target.address_size == 8, target.order);
}

std::string by_sections(const Functions& functions = kApp, const std::string& id = kId) {
  std::vector<std::string> names;
  for (const Record& function : functions) names.push_back(function.name);
  // The linker has dropped the first, and the last shares its counters.
  const std::string records =
      records_of({{"dropped"}}, 0) + records_of(functions) + records_of({{"twin"}});
  return program_with({{"__llvm_covdata", records},
                       {"__llvm_covnames", name_block(names, true)},
                       {"__llvm_prf_bits", "...", kBitmapsAt}},
                      id);
}

DebugSections app_in(DebugUnit unit = {}) {
  unit.counters = {{{"dropped"}, 0},
                   {kApp[0], kCountersAt},
                   {kApp[1], kCountersAt + 16},
                   {{"twin"}, kCountersAt}};
  return debug_sections(unit);
}

Examination read(const RawProfile& run, const Correlator& correlator) {
  return examine("run", as_bytes(build(run).bytes),
                 {.check_health = false, .record_source = &correlator});
}

Examination read_with(StoredFile& program, const RawProfile& run = run_of(),
                      program::dwarf::Unzstd unzstd = nullptr) {
  Correlator correlator(unzstd);
  correlator.add_named("app", program);
  return read(run, correlator);
}

Examination read_with(const std::string& program, const RawProfile& run = run_of(),
                      program::dwarf::Unzstd unzstd = nullptr) {
  StoredFile file(program);
  return read_with(file, run, unzstd);
}

TEST(BinaryCorrelation, NamesTheCountersAndKeepsTheBitmaps) {
  EXPECT_EQ(content_of(read_with(by_sections())), kAppAsText);
  const Functions decisions = {{"a", 1, {1}, {0x0a}}, {"b", 2, {2, 3}, {0x01, 0x80}}};
  EXPECT_EQ(content_of(read_with(by_sections(decisions), run_of(decisions))),
            "a 0x1 [1] bitmap 0a\nb 0x2 [2 3] bitmap 0180\n");
}

TEST(BinaryCorrelation, OnWindowsCountsFromAfterTheRuntimesMark) {
  const std::string program =
      portable_executable({{{".lprfc", std::string(1 + 24 + 1, '\0')},
                            {".lcovd", records_of(kApp, 0x1'4000'1001)},
                            {".lcovn", name_block({"main", "a.c;f"}, false)}},
                           kId});
  EXPECT_EQ(content_of(read_with(program)), kAppAsText);
  EXPECT_EQ(content_of(read_with(program, run_of(kApp, ""))), kAppAsText);
}

TEST(BinaryCorrelation, RefusesRecordsOfAnotherRelease) {
  RawProfile run = run_of();
  run.version = 11;
  expect_reason(read_with(by_sections(), run), CorrelationReason::OtherRecordSize,
                "the program app has 256 bytes of records, but one of raw version 11 has 72");
}

TEST(DebugCorrelation, ReadsEachVersionWidthAndOrder) {
  for (const uint16_t version : {uint16_t{3}, uint16_t{4}, uint16_t{5}}) {
    for (const size_t size : {4, 8}) {
      for (const ByteOrder order : {ByteOrder::Little, ByteOrder::Big}) {
        const DebugUnit unit{
            .version = version, .offset_size = 12 - size, .address_size = size, .order = order};
        RawProfile run = run_of();
        run.pointer_size = size;
        run.order = order;
        run.flags = flags::kDebugCorrelation;
        EXPECT_EQ(content_of(read_with(program_with(app_in(unit).program, kId, unit), run)),
                  kAppAsText);
      }
    }
  }
}

TEST(DebugCorrelation, TakesADsymWhoseIdNoRunRecords) {
  Sections sections = app_in().program;
  for (auto& section : sections) section.name.replace(0, 1, "__");
  sections.push_back({"__llvm_prf_cnts", std::string(24, '\0'), kCountersAt});
  EXPECT_EQ(content_of(read_with(mach_o({sections, kOtherId}), run_of(kApp, ""))), kAppAsText);
}

TEST(DebugCorrelation, ServesSourceCoverageWhoseRunKeepsUnusedNames) {
  File run = build(run_of());
  const std::string names = name_block({"unused"}, false);
  run = run.with("NamesSize", names.size());
  run.bytes += names;
  StoredFile program(program_with(app_in().program));
  Correlator correlator;
  correlator.add("app", program);
  EXPECT_EQ(content_of(examine("run", as_bytes(run.bytes),
                               {.check_health = false, .record_source = &correlator})),
            kAppAsText);
  EXPECT_EQ(reasons_of(examine_bytes(run)), Ids{"needs-correlation"});
}

TEST(DebugCorrelation, WarnsIfCodeWithoutDebugInfoRan) {
  const std::string only_f =
      program_with(debug_sections({.counters = {{kApp[1], kCountersAt + 16}}}).program);
  const Examination ran = read_with(only_f);
  EXPECT_EQ(content_of(ran, {"undescribed-counts"}), "a.c;f 0x9 [20]\n");
  expect_reason(ran.findings, InstrReason::UndescribedCounts,
                "the run has counts in 2 counters that the program does not describe, so some "
                "functions that ran are left out");
  EXPECT_EQ(content_of(read_with(only_f, run_of({{"main", 1, {0, 0}}, kApp[1]}))),
            "a.c;f 0x9 [20]\n");
}

TEST(DebugCorrelation, FollowsSplitDwarfOrNamesTheFile) {
  for (const uint16_t version : {uint16_t{4}, uint16_t{5}}) {
    const DebugSections sections = app_in({.version = version, .dwo_id = 7});
    StoredFile program(program_with(sections.program));
    expect_reason(read_with(program), DwarfReason::SplitFileMissing,
                  "the program app has split DWARF, and its .dwo file obj/a.dwo cannot be opened")
        .advising(".dwp");
    StoredFile stale(elf({app_in({.version = version, .dwo_id = 8}).dwo}));
    program.neighbours["obj/a.dwo"] = &stale;
    expect_reason(read_with(program), DwarfReason::SplitFileMissing,
                  "the program app has split DWARF, and its .dwo file obj/a.dwo is of another "
                  "build, or damaged");
    StoredFile dwo(elf({sections.dwo}));
    for (const char* place : {"/build/obj/a.dwo", "a.dwo"}) {
      program.neighbours = {{"obj/a.dwo", &stale}, {place, &dwo}};
      EXPECT_EQ(content_of(read_with(program)), kAppAsText);
    }
  }
}

/// The app, whose .debug_info says that it is packed by this method and has this size.
std::string compressed(uint64_t method, std::optional<uint64_t> size = {}) {
  Sections sections = app_in().program;
  std::string& info = sections[0].content;
  info = numbers(8, {method, size.value_or(info.size()), 1}) +
         (method == 1 ? zlib_compress(info) : std::string(info.rbegin(), info.rend()));
  sections[0].is_compressed = true;
  return program_with(sections);
}

TEST(DebugCorrelation, InflatesSections) {
  EXPECT_EQ(content_of(read_with(compressed(1))), kAppAsText);
  const auto reverse = [](Bytes packed, std::span<uint8_t> plain) {
    std::ranges::reverse_copy(packed, plain.begin());
    return true;
  };
  EXPECT_EQ(content_of(read_with(compressed(2), run_of(), reverse)), kAppAsText);
  Sections old = app_in().program;
  old[0] = {".zdebug_info", "ZLIB" + numbers(8, {old[0].content.size()}, ByteOrder::Big) +
                                zlib_compress(old[0].content)};
  EXPECT_EQ(content_of(read_with(program_with(old))), kAppAsText);
}

TEST(DebugCorrelation, RefusesSectionsThatDoNotInflate) {
  const auto expect_refusal = [](const std::string& program, const std::string& detail) {
    expect_reason(read_with(program), DwarfReason::NotInflated,
                  "the section .debug_info of the program app cannot be inflated: " + detail);
  };
  expect_refusal(compressed(2), "this build of proflens has no zstd");
  expect_refusal(compressed(3), "it is packed with neither zlib nor zstd");
  expect_refusal(compressed(1, 10), "its stream is damaged, or has another size than it declares");
  expect_refusal(compressed(1, limits::kInflatedSectionBytes),
                 "it declares more bytes than its stream could hold");
  expect_reason(read_with(compressed(1, limits::kInflatedSectionBytes + 1)),
                DwarfReason::SectionTooLarge,
                "the section .debug_info of the program app inflates to 2147483649 bytes, and the "
                "limit is 2147483648");
}

TEST(DebugCorrelation, SaysWhereTheDebugInfoIsWrong) {
  const auto with_byte = [](size_t offset, char value) {
    Sections sections = app_in().program;
    sections[0].content[offset] = value;
    return read_with(program_with(sections));
  };
  expect_reason(with_byte(12, 99), DwarfReason::Damaged,
                "the debug info of the program app is damaged at offset 12 of .debug_info: an "
                "entry has no abbreviation");
  expect_reason(
      with_byte(4, 6), DwarfReason::Unsupported,
      "the debug info of the program app has DWARF version 6, which proflens does not read");
}

TEST(DebugCorrelation, WithAnyBytesChangedGivesAProfileOrOneError) {
  std::mt19937 random(15);
  int refused = 0;
  constexpr int kRounds = 1500;
  for (int round = 0; round < kRounds; ++round) {
    DebugSections sections = app_in({.version = round % 2 == 0 ? uint16_t{4} : uint16_t{5},
                                     .dwo_id = round % 3 == 0 ? 7U : 0U});
    Sections& harmed = round % 9 < 6 && !sections.dwo.empty() ? sections.dwo : sections.program;
    std::string& bytes = harmed[random() % harmed.size()].content;
    for (int changes = 0; changes < 2 && !bytes.empty(); ++changes)
      bytes[random() % bytes.size()] = static_cast<char>(random() % 3 == 0 ? 0xff : random());
    if (round % 7 == 0) bytes.resize(random() % (bytes.size() + 1));
    StoredFile dwo(elf({sections.dwo}));
    StoredFile program(program_with(sections.program));
    program.neighbours["a.dwo"] = &dwo;
    const Examination run = read_with(program);
    if (run.profile) continue;
    ++refused;
    ASSERT_EQ(reasons_of(run).size(), 1U) << round;
    expect_well_worded(*run.findings.first_error());
  }
  EXPECT_GT(refused, kRounds / 10);
  EXPECT_LT(refused, kRounds);
}

TEST(Correlator, TouchesNoFileUntilARunNeedsOne) {
  StoredFile program(by_sections());
  Correlator correlator;
  correlator.add("app", program);
  EXPECT_EQ(content_of(read({.records = kApp, .binary_ids = {kId}}, correlator)), kAppAsText);
  EXPECT_EQ(program.reads, 0U);
  EXPECT_FALSE(correlator.was_asked());
}

TEST(Correlator, FindsTheOneFileWithTheRunsIdAndRecordsAndReadsItOnce) {
  StoredFile log("no program");
  StoredFile other(by_sections({{"g", 1, {1, 2, 3}}}, kOtherId));
  StoredFile stripped(program_with({}));
  StoredFile debug(program_with(app_in().program));
  Correlator correlator;
  for (StoredFile* file : {&log, &other, &stripped, &debug}) correlator.add("file", *file);
  const MergeOutcome merged = run_shared_merge(
      Inputs(20, build(run_of())), {.record_source = &correlator}, cli::SystemThreads(4));
  EXPECT_EQ(dump(merged.profile()), "a.c;f 0x9 [400]\nmain 0xfedcba9876543210 [20 200]\n");
  EXPECT_TRUE(correlator.has_used(debug));
  EXPECT_FALSE(correlator.has_used(other) || correlator.has_used(stripped));
  EXPECT_LT(debug.reads, 20U);
}

TEST(Correlator, TakesAFoundProgramByItsIdAlone) {
  StoredFile program(by_sections(kApp, ""));
  Correlator correlator;
  correlator.add("app", program);
  EXPECT_EQ(reasons_of(read(run_of(), correlator)), Ids{"needs-correlation"});
  EXPECT_EQ(reasons_of(read(run_of(kApp, ""), correlator)), Ids{"needs-correlation"});
  EXPECT_EQ(content_of(read_with(program)), kAppAsText);
}

TEST(Correlator, RefusesANamedProgramThatDidNotWriteTheRun) {
  expect_reason(read_with(by_sections(kApp, kOtherId)), CorrelationReason::OtherBuildId,
                "the run has only counters, and its build id, " + std::string(32, '1') +
                    ", is not that of any program given: app has " + std::string(32, '2'));
  expect_reason(
      read_with(by_sections(), run_of({{"f", 1, {1, 2, 3, 4}}}, "")),
      CorrelationReason::OtherCounters,
      "the run is not from the program app: it has 4 counters, and the program 3 counters");
  expect_reason(read_with(program_with({}, kId, {.address_size = 4})),
                CorrelationReason::OtherCounters,
                "the run is not from the program app: it has 64-bit little-endian pointers, and "
                "the program 32-bit little-endian pointers");
}

TEST(Correlator, DoesNotGuessBetweenProgramsThatFit) {
  StoredFile app(by_sections());
  StoredFile copy(by_sections());
  StoredFile tool(by_sections({{"g", 1, {1, 2, 3}}}));
  const auto read_beside = [&](StoredFile& second) {
    Correlator correlator;
    correlator.add_named("app", app);
    correlator.add_named("tool", second);
    return read(run_of(kApp, ""), correlator);
  };
  EXPECT_EQ(content_of(read_beside(copy)), kAppAsText);
  expect_reason(read_beside(tool), CorrelationReason::SeveralFit,
                "the run has only counters, and no build id tells which program wrote them: more "
                "than one has as many, such as app and tool");
}

TEST(Correlator, BlamesTheProgramAndNotTheRun) {
  expect_reason(read_with(program_with({})), CorrelationReason::NoRecords,
                "the run has only counters, and the program app has no records of them, in a "
                "section or in debug info");
  expect_reason(read_with(elf({.is_linked = false})), CorrelationReason::NoRecords,
                "the run has only counters, and the program app has no linked code");
  expect_reason(read_with(by_sections().substr(0, 20)), CorrelationReason::ProgramUnreadable,
                "the run has only counters, and its program app cannot be read: the program is "
                "probably cut short: it has 20 bytes, but a header ends at offset 64");
}

}  // namespace
}  // namespace proflens::testing
