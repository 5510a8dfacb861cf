#include "base/diagnostics/wording.hpp"
#include "input/kinds.hpp"
#include "tests/support/programs.hpp"

namespace proflens::testing {
namespace {

using namespace std::string_literals;

Found expect_other(const std::string& bytes, Reason reason, const std::string& what,
                   Where where = Where::current()) {
  const Examination file = examine_bytes(bytes);
  EXPECT_EQ(file.findings.kept().size(), 1U);
  EXPECT_FALSE(file.info.format);
  return expect_reason(file, reason, "not an instrumentation profile: this is " + what, where);
}

std::string padded(const std::string& start) { return start + std::string(40, '\0'); }

TEST(OtherFiles, GcovInEitherByteOrder) {
  expect_other(padded("adcg*804"), OtherFileReason::GcovCounts,
               "a gcov counts file (.gcda) of version \"408*\"")
      .advising("llvm-cov gcov");
  expect_other(padded("gcnoB22*"), OtherFileReason::GcovNotes,
               "a gcov notes file (.gcno) of version \"B22*\"");
}

TEST(OtherFiles, SampleProfiles) {
  const std::string start = "a sample (AutoFDO) profile, in the ";
  expect_other("# comment\nmain:184019:0\n 4: 534\n", OtherFileReason::SampleProfile,
               start + "text format")
      .advising("-fprofile-sample-use");
  expect_other("[main:3 @ f]:10:2\n 1: 5\n", OtherFileReason::SampleProfile, start + "text format");
  expect_other(padded("\x84\xe4\xd0\xb1\xf4\xc9\x94\xa8\x53\x67"), OtherFileReason::SampleProfile,
               start + "binary format");
  expect_other(padded("adcg*704\0\0\0\0\0\0\0\xaa"s), OtherFileReason::SampleProfile,
               start + "GCC format");
}

TEST(OtherFiles, OtherProfilers) {
  expect_other(padded("\x81rforpm\xff\5"), OtherFileReason::HeapProfile,
               "a MemProf heap profile, in the raw format, version 5")
      .advising("allocation sites");
  expect_other(padded("PERFILE2"), OtherFileReason::OtherProfile, "a recording of Linux perf")
      .advising("llvm-profgen");
  expect_other("TN:\nSF:/a.c\nDA:1,1\n", OtherFileReason::OtherProfile, "an lcov coverage report");
  expect_other(gzip("\x0a\x04\x08\x01\x10\x02\x32\0\x32\x0bnanoseconds"s),
               OtherFileReason::OtherProfile, "probably a pprof profile");
}

TEST(OtherFiles, AProgramIsNotTakenForTheProfileWhoseMagicItHolds) {
  const std::string program = padded("\x7f\x45LF\2\1\1") + build(numbered_program(1)).bytes;
  expect_other(program + "__llvm_prf_cnts", OtherFileReason::Program, "compiled code, an ELF file")
      .advising("it is instrumented");
  expect_other(program, OtherFileReason::Program, "compiled code, an ELF file")
      .advising("build with");
}

TEST(OtherFiles, WhatAFailedDownloadLeaves) {
  expect_other("version https://git-lfs.github.com/spec/v1\r\noid sha256:ab\r\nsize 2312\r\n",
               OtherFileReason::LfsPointer, "a Git LFS pointer to a file of 2312 bytes")
      .advising("git lfs pull");
  expect_other("\n<!DOCTYPE html>\n<HTML><TITLE> Sign In </TITLE>", OtherFileReason::WebPage,
               "an HTML page with the title \"Sign In\"")
      .with_facts({{"markup", "HTML"}, {"*title", "Sign In"}});
  expect_other("<?xml version=\"1.0\"?>\n<Error>AccessDenied</Error>", OtherFileReason::WebPage,
               "an XML page");
  expect_other(
      R"({"message":"Not Found"})", OtherFileReason::OtherText,
      R"(text, but holds no record of a text profile: it begins with "{"message":"Not Found"}")");
}

TEST(OtherFiles, ATextProfileWithAFaultStaysAProfileWhateverItsFirstName) {
  for (const std::string name : {"gcda", "H4sIx", "TN:", "a:1:2", "-[Cell draw:]", "<html>"}) {
    EXPECT_EQ(reasons_of(examine_bytes(name + "\n12\n1\nmany\n")), Ids{"count-not-integer"})
        << name;
  }
}

TEST(Kinds, AreToldBeforeAnythingIsRead) {
  const std::pair<std::string, Kind> cases[] = {{padded("\x7f\x45LF"), Kind::Program},
                                                {padded("PK\3\4"), Kind::Archive},
                                                {"main:184019:0\n 4: 534\n", Kind::SampleProfile},
                                                {padded("\x81rforpm\xff"), Kind::HeapProfile},
                                                {"TN:\n", Kind::Other},
                                                {"TN:\n12\n", Kind::InstrProfile},
                                                {padded(""), Kind::InstrProfile}};
  for (const auto& [content, kind] : cases) EXPECT_EQ(kind_of(as_bytes(content)), kind) << content;
  for (const Signature& signature : kSignatures) {
    std::string profile = std::string(signature.on_disk().data(), 8) + std::string(600, '\0');
    EXPECT_EQ(kind_of(as_bytes(profile.replace(257, 5, "ustar"))), Kind::InstrProfile);
  }
}

TEST(Wrappers, GiveTheCommandThatUnwraps) {
  const auto expect_wrapped = [](const std::string& bytes, const std::string& wrapper,
                                 std::string_view command) {
    expect_fault(bytes, OtherFileReason::Wrapped, "the file is wrapped: this is " + wrapper)
        .advising(command);
  };
  const std::string raw = build(numbered_program(1)).bytes;
  std::string tar = "a.profraw" + std::string(503, '\0') + raw;
  tar.replace(257, 5, "ustar");
  expect_wrapped(tar, "a tar archive", "tar -xf");
  expect_wrapped(gzip(tar), "a tar archive", "tar -xf");
  expect_wrapped(padded("PK\3\4") + raw, "a zip archive", "unzip");
  expect_wrapped(padded("\x28\xb5\x2f\xfd"), "a zstd stream", "zstd -dc");
  expect_wrapped(padded("\xfd\x37\x7a\x58\x5a"), "an xz stream", "xz -dc");
  expect_wrapped("gXJmb3JwbP8KAAAAAAAAAQ==\n", "base64 text", "base64 -d");
  expect_wrapped("\xef\xbb\xbf\r\n/2xwcm9maYENAAAAAAAAAQ==\r\n", "base64 text", "base64 -d");
  expect_wrapped("00000000: 8172 666f 7270 6cff 0a00  .rforpl.\n", "a hex dump", "xxd -r FILE");
  expect_wrapped("00000000  81 72 66 6f 72 70 6c ff  0a 00\n", "a hex dump", "| xxd -r");
  expect_wrapped(to_hex(as_bytes(raw)), "a hex dump", "xxd -r -p");
}

}  // namespace
}  // namespace proflens::testing
