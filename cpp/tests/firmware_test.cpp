#include <fmt/format.h>

#include <numeric>

#include "base/bytes/base64.hpp"
#include "tests/support/damage.hpp"
#include "tests/support/merging.hpp"
#include "tests/support/programs.hpp"

namespace proflens::testing {
namespace {

// Profiles that leave a device without a file system, and writers that are not LLVM's.

RawProfile dump_with_sites() {
  RawProfile profile = numbered_program(5);
  profile.records[0].calls = {{}};
  // Rows of zeros, for the dumps that leave repeated rows out.
  profile.records[1].counters.resize(12);
  profile.flags = flags::kIr;
  profile.value_data = false;
  return profile;
}

std::string in_buffer(std::string bytes, size_t size, char filler) {
  bytes.resize(size, filler);
  return bytes;
}

/// `write(offset, row)` gives a line.
template <typename Write>
std::string in_rows(std::string_view bytes, size_t width, Write write) {
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += width)
    text += write(at, bytes.substr(at, width)) + "\n";
  return text;
}

std::string as_numbers(std::string_view row, size_t size) {
  std::string words;
  for (size_t at = 0; at < row.size(); at += size) {
    std::string word(row.substr(at, size));
    std::ranges::reverse(word);
    words += " " + to_hex(as_bytes(word));
  }
  return words;
}

std::string as_od(std::string_view bytes) {
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += 16) {
    const std::string_view row = bytes.substr(at, 16);
    if (at == 0 || row != bytes.substr(at - 16, 16)) {
      text += fmt::format("{:07o}{}\n", at, as_numbers(row, 2));
    } else if (!text.ends_with("*\n")) {
      text += "*\n";
    }
  }
  return text + fmt::format("{:07o}\n", bytes.size());
}

std::string intel_record(size_t at, std::string_view row) {
  std::string record = {static_cast<char>(row.size()), static_cast<char>(at >> 8),
                        static_cast<char>(at), 0};
  record += row;
  record += static_cast<char>(-std::accumulate(record.begin(), record.end(), 0));
  return ":" + to_hex(as_bytes(record));
}

std::map<std::string, std::string> encodings_of(const std::string& bytes) {
  const auto hex = [](size_t, std::string_view row) { return to_hex(as_bytes(row)); };
  return {{"one line", to_hex(as_bytes(bytes)) + "\n"},
          {"lines", in_rows(bytes, 30, hex)},
          {"time stamps", in_rows(bytes, 16,
                                  [](size_t at, auto row) {
                                    return fmt::format("[{:9.3f}] PROF: {}",
                                                       0.37 * static_cast<double>(at),
                                                       to_hex(as_bytes(row), " "));
                                  })},
          {"C array",
           in_rows(bytes, 12,
                   [](size_t, auto row) { return "0x" + to_hex(as_bytes(row), ", 0x") + ","; })},
          {"32-bit words", in_rows(bytes, 16,
                                   [](size_t at, auto row) {
                                     return fmt::format("0x{:08x}:{}", 0x20000000 + at,
                                                        as_numbers(row, 4));
                                   })},
          {"64-bit words", in_rows(bytes, 8, [](size_t, auto row) { return as_numbers(row, 8); })},
          {"xxd", in_rows(bytes, 16,
                          [](size_t at, auto row) {
                            return fmt::format("{:08x}: {}  .r..", at, to_hex(as_bytes(row), " "));
                          })},
          {"od", as_od(bytes)},
          {"base64",
           in_rows(bytes, 57, [](size_t, auto row) { return to_base64(row, kBase64Digits); })},
          {"Intel HEX", in_rows(bytes, 16, intel_record) + ":00000001FF\n"}};
}

TEST(Buffer, WithAZeroTailMerges) {
  const std::string dump = build(dump_with_sites()).bytes;
  for (const size_t size : {1000, 1234, 2048}) {
    const std::string buffer = in_buffer(dump, size, 0);
    EXPECT_EQ(reasons_of(examine_bytes(buffer, "22")),
              (Ids{"value-data-missing", "zeros-after-buffer"}));
    EXPECT_EQ(run_merge({buffer}).bytes, run_merge({dump}).bytes);
  }
  const Examination file = examine_bytes(in_buffer(build(numbered_program(2)).bytes, 2048, 0));
  EXPECT_FALSE(file.findings.reaches(Severity::Warning));
  expect_reason(file, InstrReason::ZerosAfterBuffer,
                fmt::format("the profile is followed by {} zero bytes, probably the unused end of "
                            "the buffer that it was written to",
                            2048 - build(numbered_program(2)).size()));
}

TEST(Buffer, WithOtherFillerIsNamedAndSalvaged) {
  for (const std::string& dump :
       {build(dump_with_sites()).bytes, build(numbered_program(5)).bytes}) {
    const std::string start = fmt::format(
        "a whole buffer was dumped: the profile ends at offset {}, and is followed by 400 bytes of "
        "filler, all ",
        dump.size());
    std::string words = dump;
    for (int i = 0; i < 100; ++i) words += "\xef\xbe\xad\xde";
    for (const auto& [buffer, filler] : {std::pair(dump + std::string(400, '\xff'), "0xff"),
                                         {dump + std::string(400, '\xa5'), "0xa5"},
                                         {words, "0xefbeadde"}}) {
      expect_cause(examine_bytes(buffer), InstrReason::BufferFiller, start + filler);
      EXPECT_EQ(salvaged_lines(examine_bytes(buffer)), lines_of(dump));
    }
  }
}

TEST(Console, GivesBackEveryFunctionInAnyCombination) {
  const std::string dump = build(dump_with_sites()).bytes;
  for (const std::string& bytes : {dump, in_buffer(dump, 1024, 0), in_buffer(dump, 1024, '\xff')}) {
    auto captures = encodings_of(bytes);
    captures["binary"] = bytes;
    for (const auto& [name, capture] : captures) {
      const std::string logged = "boot 1.0\nok\n" + capture + "done\n10\n";
      for (const std::string& file :
           {capture, logged, replaced(logged, "\n", "\r\n"), replaced(logged, "\n", "\r\r\n")}) {
        if (file == bytes) continue;
        const Examination examined = examine_bytes(file);
        const Code code = name != "binary" ? Code::Wrapped
                          : file == logged ? Code::StrayBytes
                                           : Code::TextModeDamage;
        EXPECT_EQ(examined.findings.kept().at(0).code(), code) << name;
        EXPECT_EQ(salvaged_lines(examine_bytes(file)), lines_of(dump)) << name << "\n"
                                                                       << file.substr(0, 200);
      }
    }
  }
}

TEST(Console, MayLogBetweenTheRowsOfADump) {
  const std::string dump = build(numbered_program(5)).bytes;
  for (auto [name, capture] : encodings_of(dump)) {
    capture.insert(capture.find('\n') + 1, "watchdog fed\nface\n");
    EXPECT_EQ(salvaged_lines(examine_bytes(capture)), lines_of(dump)) << name;
  }
  expect_cause(examine_bytes("boot\n" + to_hex(as_bytes(dump))), OtherFileReason::Wrapped,
               "the file is wrapped: this is a hex dump among log lines")
      .advising("proflens merge --salvage");
}

TEST(Console, MayColourItsLines) {
  const std::string dump = build(numbered_program(5)).bytes;
  for (const auto& [name, capture] : encodings_of(dump)) {
    const std::string coloured = "\x1b[0;32m" + replaced(capture, "\n", "\x1b[0m\n\x1b[0;32m");
    EXPECT_EQ(salvaged_lines(examine_bytes(coloured)), lines_of(dump)) << name;
  }
}

TEST(Console, GivesNoWrongCountWhenARowIsLost) {
  const std::string dump = build(numbered_program(5)).bytes;
  const std::vector<std::string> truth = lines_of(dump);
  for (const auto& [name, capture] : encodings_of(dump)) {
    for (size_t end = capture.find('\n'); end + 1 < capture.size();
         end = capture.find('\n', end + 1)) {
      const std::string lossy = std::string(capture).erase(end, capture.find('\n', end + 1) - end);
      for (const std::string& line : salvaged_lines(examine_bytes(lossy)))
        EXPECT_EQ(std::ranges::count(truth, line), 1) << name << " " << end << " " << line;
    }
  }
}

TEST(OwnWriter, ThatIsOutdatedIsToldWhatToWrite) {
  expect_cause(examine_bytes(with_mixed_records(8, {10, 10, 10})), InstrReason::OutdatedWriter,
               "the profile's writer is older than the compiler: it wrote raw version 8, but the "
               "layout of its 3 records is that of LLVM 18 to 22")
      .advising("raw 10 for LLVM 19 to 22");
}

TEST(OwnWriter, ThatOmitsTheIrFlagIsPutRight) {
  // As clang 14 hashes a function of one block, and one with two selects.
  const std::vector<Record> records = {{"twice", 0x0a4d0ad3efffffff},
                                       {"clamp", 0x09c15a049fffffff, {1, 2, 3}}};
  const File run = raw_file(records, 0, 8);
  expect_cause(examine_bytes(run), InstrReason::IrFlagMissing,
               "the header lacks the IR flag, but the function hashes are those of IR "
               "instrumentation: proflens reads it as an IR profile");
  EXPECT_EQ(run_merge({run, run}).bytes,
            run_merge(Inputs(2, raw_file(records, flags::kIr, 8))).bytes);
  EXPECT_EQ(reasons_of(examine_bytes(raw_file({{"large", 0x0a4d0bd3efffffff}}, 0))), Ids{});
}

/// What a runtime writes that takes the data section to start this many bytes too early.
std::string with_late_records(uint32_t version, uint64_t lead) {
  const File whole = build(numbered_program(3, 0, version));
  const uint64_t stride = whole.at("f0.record").length;
  const auto delta =
      load<uint64_t>(as_bytes(whole.bytes).data() + whole.at("CountersDelta").offset);
  std::string bytes =
      whole.with("NumData", 4).with("CountersDelta", delta + (version >= 8 ? lead : 0)).bytes;
  bytes.insert(whole.at("data").end(), stride - lead, '\0');
  return bytes.insert(whole.at("data").offset, lead, '\0');
}

TEST(LateRecords, AreReadInFull) {
  for (const uint32_t version : {5, 8, 10, 11}) {
    for (const uint64_t lead : {4, 16, 24, 48}) {
      const Examination file = examine_bytes(with_late_records(version, lead));
      expect_cause(file, InstrReason::ZerosBeforeRecords,
                   fmt::format("the records begin {} bytes after the start of the data section, as "
                               "under a MinGW runtime that GCC has built",
                               lead));
      EXPECT_EQ(lines_of(with_late_records(version, lead)), lines_of(build(numbered_program(3))));
    }
  }
  const File whole = build(numbered_program(3));
  const ByteRange first = whole.at("f0.record");
  EXPECT_FALSE(examine_bytes(zeroed(whole.bytes, first.offset, first.length)).profile)
      << "a wiped record is no padding";
}

}  // namespace
}  // namespace proflens::testing
