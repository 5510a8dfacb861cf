#include <algorithm>

#include "base/bytes/zlib.hpp"
#include "base/diagnostics/limits.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/samples.hpp"
#include "workspace/host_failure.hpp"

namespace proflens::testing {
namespace {

constexpr std::string_view kText = "f\n1\n1\n5\n";
constexpr std::string_view kEmptyMessage = "the file is empty: it has 0 bytes";

Examination failed(HostFailure failure, uint64_t size, std::string_view detail = "") {
  return not_examined("input", 0, describe(failure, size, detail));
}

TEST(Detection, GoesByContentAndNeverByName) {
  const std::pair<std::string, Format> files[] = {
      {build(full_raw_profile()).bytes, Format::Raw},
      {build(full_indexed_profile()).bytes, Format::Indexed},
      {std::string(kText), Format::Text}};
  for (const auto& [bytes, format] : files) {
    for (const char* name : {"a.profraw", "a.profdata", "a.proftext", "a.gz", "a"}) {
      const Examination file = examine(name, as_bytes(bytes));
      EXPECT_EQ(file.info.format, format) << name;
      EXPECT_TRUE(file.profile) << name;
    }
  }
}

TEST(Detection, ShowsTheFirstBytesOfAnUnknownFile) {
  expect_fault(build(full_raw_profile()).with("Magic", 0x00010102464c4501),
               FileReason::UnknownMagic,
               "not an instrumentation profile: the file is not text, and does not begin with the "
               "magic number of a raw or indexed profile: its first bytes are 01 45 4c 46 02 01 01 "
               "00")
      .at(Section::Header, {0, 8})
      .with_facts({{"*first_bytes", "01 45 4c 46 02 01 01 00"}})
      .known_to_llvm_as("unrecognized_format");
}

TEST(EmptyFile, IsAWarningUnlessNothingCanBeDoneWithoutIt) {
  expect_reason(examine("a.profraw", {}), FileReason::EmptyFile, kEmptyMessage)
      .with_severity(Severity::Warning)
      .known_to_llvm_as("empty_raw_profile");
  expect_reason(examine("a.profdata", {}), FileReason::EmptyFile, kEmptyMessage)
      .with_severity(Severity::Error);
  expect_reason(examine("a.profraw", {}, {.empty_is_error = true}), FileReason::EmptyFile,
                kEmptyMessage)
      .with_severity(Severity::Error);
}

TEST(Gzip, HoldsAnyFormat) {
  for (const std::string& plain :
       {build(full_raw_profile()).bytes, build(full_indexed_profile()).bytes, std::string(kText)}) {
    const Examination file = examine_bytes(gzip(plain));
    EXPECT_EQ(content_of(file), content_of(examine_bytes(plain)));
    EXPECT_TRUE(file.info.gzipped);
  }
}

TEST(Gzip, MayHaveSeveralMembersAndPadding) {
  const std::string packed = gzip("f\n1\n") + gzip("") + gzip("1\n5\n") + std::string(9, '\0');
  EXPECT_EQ(content_of(examine_bytes(packed)), "f 0x1 [5]\n");
}

TEST(Gzip, OutgrowsItsFirstBuffer) {
  for (const size_t size : {(1 << 16) - 1, 1 << 16, (1 << 16) + 1, 1 << 20}) {
    const std::string plain = std::string(size - kText.size(), '\n') + std::string(kText);
    EXPECT_EQ(content_of(examine_bytes(gzip(plain))), "f 0x1 [5]\n");
  }
}

TEST(Gzip, CutShortIsTruncatedEvenIfAllContentCameOut) {
  const std::string packed = gzip(kText);
  expect_fault(packed.substr(0, packed.size() - 1), FileReason::GzipTruncated,
               "the gzip stream is cut short: the file ends at offset " +
                   std::to_string(packed.size() - 1) + ", missing at least 1 byte")
      .at(kGzipSection, {packed.size() - 1, 0});
}

TEST(Gzip, WithAWrongChecksumIsDamaged) {
  std::string packed = gzip(kText);
  packed[packed.size() - 8] ^= 1;
  expect_fault(packed, FileReason::GzipCorrupt,
               "the gzip stream is damaged near offset " + std::to_string(packed.size() - 5) +
                   ": incorrect data check");
}

TEST(Limits, GzipInsideGzip) {
  EXPECT_EQ(content_of(examine_bytes(gzip(gzip(kText)))), "f 0x1 [5]\n");
  expect_fault(gzip(gzip(gzip(kText))), FileReason::NestedTooDeeply,
               "the file is wrapped more deeply than the limit of 2 layers");
}

TEST(Limits, InflatedSize) {
  const std::string packed = gzip(std::string(100'000, 'x'));
  Buffer plain;
  EXPECT_TRUE(gunzip(as_bytes(packed), 100'000, plain));
  EXPECT_EQ(plain.size(), 100'000U);
  const Result<> over = gunzip(as_bytes(packed), 99'999, plain);
  ASSERT_FALSE(over);
  expect_reason(not_examined("input", 0, over.error()), FileReason::GzipTooLarge,
                "the gzip stream inflates past the limit of 99999 bytes");
}

TEST(Limits, NamesAreRefusedBeforeAnyIsInflated) {
  // Each block declares 512 MiB, packed into 1 MiB that is no zlib stream.
  const std::string block = "\x80\x80\x80\x80\x02\x80\x80\x40" + std::string(1 << 20, 'x');
  expect_fault(build(RawProfile{.records = {{"f"}}, .names_section = block + block + block}),
               InstrReason::NamesTooLarge,
               "the function names inflate past the limit of 1073741824 bytes for one profile");
}

TEST(Limits, DiagnosticsOfOneCodeAreThenCounted) {
  const std::string part = build(RawProfile{.records = {{"f"}}, .windows = true}).bytes;
  std::string bytes;
  for (int i = 0; i < 130; ++i) bytes += part;
  const Findings findings = examine_bytes(bytes).findings;
  EXPECT_EQ(std::ranges::count(reasons_of(findings), "zeros-before-names"), 100);
  EXPECT_EQ(findings.omitted(), (std::map<Code, uint64_t>{{Code::UnusualLayout, 30}}));
}

TEST(Limits, OfAHost) {
  expect_reason(failed(HostFailure::TooLarge, limits::kWasmFileBytes + 1), FileReason::FileTooLarge,
                "the file has 2147483649 bytes, more than the limit of 2147483648 for one file in "
                "a browser or in Node")
      .advising("use the native command line");
  expect_reason(failed(HostFailure::TooManyFiles, 100'001), FileReason::TooManyFiles,
                "100001 files were given, more than the limit of 100000 in one drop");
  expect_reason(failed(HostFailure::OutOfMemory, 5), FileReason::OutOfMemory,
                "memory ran out on an input of 5 bytes");
}

TEST(HostFailures, KeepTheHostsWordsPrivate) {
  expect_reason(failed(HostFailure::Unreadable, 0, "no ~/secret"), FileReason::Unreadable,
                "the file cannot be read: no ~/secret")
      .with_facts({{"*detail", "no ~/secret"}});
  expect_reason(
      failed(HostFailure::FileChanged, 0, "network error"), FileReason::FileChanged,
      "the file cannot be read: it was probably changed, moved or removed after it was opened")
      .with_facts({{"*detail", "network error"}});
  expect_reason(failed(HostFailure::Crashed, 0), FileReason::Crashed,
                "proflens stopped unexpectedly on this file")
      .with_facts({});
}

}  // namespace
}  // namespace proflens::testing
