#include <fstream>
#include <random>

#include "base/bytes/leb128.hpp"
#include "base/diagnostics/limits.hpp"
#include "tests/support/damage.hpp"
#include "tests/support/json.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/samples.hpp"
#include "workspace/file_report.hpp"
#include "workspace/host_failure.hpp"
#include "workspace/link/fragment.hpp"
#include "workspace/link/payload.hpp"
#include "workspace/link/presentation.hpp"

namespace proflens::testing {
namespace {

using namespace link;

const std::string kSite = "https://example.org/some/long/path/to/proflens/";

struct Links {
  std::string plain;
  std::string named;
};

Links share(const std::vector<std::string>& files, const std::string& llvm = "") {
  Core core;
  core.ask("startShare", {{"llvm", llvm}, {"areSeveral", files.size() > 1}});
  for (size_t index = 0; index < files.size(); ++index) {
    core.put(files[index]);
    core.ask("addToShare", {{"name", "/secret/folder/" + std::to_string(index)}});
  }
  const Json links = core.ask("finishShare", {{"site", kSite}});
  return {links["plain"], links["named"]};
}

Json opened(const std::string& link) { return parsed(link::open(link)); }

Findings fault_of(std::string_view link) {
  Findings findings;
  if (auto report = read_fragment(link); !report) findings.add(std::move(report.error()));
  return findings;
}

std::string cut_file() {
  const File whole = build(full_raw_profile(10));
  return whole.cut(whole.at("counters").offset + 8);
}

TEST(Link, ShowsTheSameDiagnosisHeaderAndSections) {
  const Json report = opened(share({cut_file()}, "17").plain)["report"];
  const Json local = parsed(file_json(examine_bytes(cut_file(), "17")));
  ASSERT_EQ(report["groups"].size(), 2U);
  for (const size_t i : {0, 1})
    EXPECT_EQ(report["groups"][i]["diagnostics"][0], local["diagnostics"][i]);
  const Json& file = report["evidence"][0];
  EXPECT_EQ(file["releases"], local["releases"]);
  EXPECT_EQ(file["map"]["size"], cut_file().size());
  EXPECT_GT(file["map"]["regions"].back()["missing"], 0);
  EXPECT_EQ(file["fields"][3]["name"], "NumData");
  EXPECT_EQ(file["fields"][3]["value"], "2");
}

TEST(Link, StaysShortAndPrivateWhateverTheFiles) {
  std::mt19937_64 random(6);
  const std::string raw = build(full_raw_profile(10)).bytes;
  std::string many_parts;
  for (int i = 0; i < 300; ++i) many_parts += raw;
  const std::vector<std::string> seeds{raw,
                                       build(full_raw_profile(8)).bytes,
                                       build(full_indexed_profile()).bytes,
                                       std::string(full_text_profile()),
                                       "secret log line\n" + raw,
                                       "<html><title>secret</title>"};
  for (int round = 0; round < 8; ++round) {
    std::vector<std::string> files{many_parts.substr(0, many_parts.size() - 1 - random() % 5000)};
    while (files.size() < (round % 2 == 0 ? 200U : 3U)) {
      std::string& file = files.emplace_back(seeds[random() % seeds.size()]);
      file[random() % file.size()] = static_cast<char>(random());
    }
    const Links links = share(files, "18");
    EXPECT_LT(links.plain.size(), 2000U);
    const SharedReport report = read_fragment(links.plain).value();
    EXPECT_EQ(report.files, files.size());
    EXPECT_FALSE(report.groups.at(0).diagnostics.empty());
    EXPECT_FALSE(write_payload(report).contains("secret"));
    EXPECT_TRUE(write_payload(read_fragment(links.named).value()).contains("/secret/folder/"));
  }
}

/// Whether a link without names has these eight bytes, or either half, as bytes or as a number.
bool leaks(const std::string& file, uint64_t word) {
  const std::string payload = write_payload(read_fragment(share({file}).plain).value());
  for (const uint64_t part : {word, word >> 32, word & UINT32_MAX}) {
    std::string number;
    append_uleb128(number, part);
    const std::string_view bytes(reinterpret_cast<const char*>(&part), 4);
    if (part > UINT16_MAX && (payload.contains(number) || payload.contains(bytes) ||
                              payload.contains(std::to_string(part))))
      return true;
  }
  return false;
}

TEST(Link, HoldsNoAddressAndNoUncheckedByte) {
  constexpr uint64_t kAddress = 0x0000'55d3'c4a1'9e70;
  const uint64_t text = load<uint64_t>(as_bytes("DB_PASSW").data());
  for (const File& whole :
       {build(full_raw_profile(5)), build(full_raw_profile(11)), build(full_indexed_profile())}) {
    for (const auto& [place, field] : whole.places) {
      if (field.length != 8) continue;
      for (const uint64_t word : {kAddress, text})
        EXPECT_FALSE(leaks(whole.patched(field, word).bytes, word)) << place << " " << word;
    }
  }
  const Json fields = opened(share({cut_file()}).plain)["report"]["evidence"][0]["fields"];
  EXPECT_FALSE(fields.dump().contains("Delta"));
}

TEST(Link, SurvivesWrappingAndPunctuation) {
  const std::string link = share({cut_file()}).plain;
  for (const std::string& pasted :
       {link + ").", std::string(link).insert(90, "\n  "), std::string(link).insert(90, "%20"),
        link.substr(0, link.size() - 4)}) {
    EXPECT_EQ(opened(pasted)["report"], opened(link)["report"]);
  }
}

TEST(Link, SaysThatItWasCutWhereverThatWas) {
  const std::string link = share({cut_file()}).plain;
  for (size_t size = kSite.size() + 1; size < link.size() - 4; ++size) {
    ASSERT_EQ(reasons_of(fault_of(link.substr(0, size))), Ids{"link-cut"}) << size;
  }
  expect_reason(fault_of("#report=1.400.abc"), TransportReason::LinkCut,
                "the link was cut off: it has 3 of its 400 characters");
}

TEST(Link, NoticesAnyEdit) {
  const std::string link = share({cut_file()}).plain;
  const Json report = opened(link)["report"];
  for (size_t at = link.find('.', link.find("=1.") + 3) + 1; at < link.size() - 4; ++at) {
    std::string edited = link;
    edited[at] = edited[at] == 'A' ? 'B' : 'A';
    // A few bits of the last digits and of a deflate stream carry nothing.
    if (fault_of(edited).kept().empty()) EXPECT_EQ(opened(edited)["report"], report) << at;
    EXPECT_EQ(reasons_of(fault_of(std::string(link).erase(at, 1))), Ids{"link-altered"});
  }
  expect_reason(fault_of(std::string(link).replace(100, 4, "oops")), TransportReason::LinkAltered,
                "the link was changed after it was made: it does not match its checksum");
}

TEST(Link, FromANewerRelease) {
  expect_reason(fault_of("#report=2.3.abc.end"), TransportReason::LinkTooNew,
                "the link was made by a newer release of proflens: it has format 2, and this one "
                "reads up to 1");
  const std::string payload = write_payload(read_fragment(share({cut_file()}).plain).value());
  expect_reason(fault_of(wrap_payload(replaced(payload, "truncated", "teleports"))),
                TransportReason::LinkTooNew,
                "the link was made by a newer release of proflens: it has an unknown code");
}

TEST(Link, IsRefusedPastItsLimit) {
  EXPECT_EQ(reasons_of(fault_of(wrap_payload(std::string(limits::kLinkPayloadBytes, '\0')))),
            Ids{"link-altered"});
  expect_reason(
      fault_of(wrap_payload(std::string(limits::kLinkPayloadBytes + 1, '\0'))),
      TransportReason::LinkTooLarge,
      "the link's report is too large: it inflates to 1048577 bytes, and the limit is 1048576");
}

TEST(Link, IsNotInflatedPastTheSizeThatItDeclares) {
  // Both sizes take three bytes, which are the first four digits.
  const std::string small = wrap_payload(std::string(20'000, '\0'));
  std::string large = wrap_payload(std::string(2'000'000, '\0'));
  const auto digits = [](const std::string& link) {
    return link.find('.', link.find('.') + 1) + 1;
  };
  large.replace(digits(large), 4, small, digits(small), 4);
  expect_reason(fault_of(large), TransportReason::LinkAltered,
                "the link was changed after it was made: it does not match its checksum");
}

TEST(Link, IsValidatedBehindAGoodChecksum) {
  std::mt19937_64 random(7);
  const std::string payload =
      write_payload(read_fragment(share({cut_file(), "junk"}, "17").named).value());
  int refused = 0;
  for (int round = 0; round < 1500; ++round) {
    std::string edited = payload;
    edited[random() % edited.size()] =
        static_cast<char>(random() % 3 == 0 ? random() : random() % 8);
    const auto report = read_payload(as_bytes(edited));
    if (!report) {
      ++refused;
      continue;
    }
    EXPECT_FALSE(parsed(shared_json(*report)).empty());
    EXPECT_FALSE(shared_markdown(*report, "").contains('\x1b'));
    EXPECT_EQ(read_payload(as_bytes(write_payload(*report))).value().groups, report->groups);
  }
  EXPECT_GT(refused, 300);
}

TEST(Link, KeepsNamesInsideCodeBlocksInMarkdown) {
  const std::string markdown = opened(share({"```<img src=x>\x1b[31m\n1\nx\n"}).named)["markdown"];
  bool is_code = false;
  int seen = 0;
  std::istringstream lines(markdown);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) is_code = !is_code;
    if (!line.contains("<img")) continue;
    ++seen;
    EXPECT_TRUE(is_code && line.contains("\\x1b")) << line;
  }
  EXPECT_GT(seen, 0);
}

/// Each line is a link of some release, and then what it said: lines are added, and never changed.
TEST(Link, OfEveryReleaseOpensWhole) {
  std::ifstream frozen("cpp/tests/frozen-links.jsonl");
  std::set<std::string> reasons;
  for (std::string line; std::getline(frozen, line);) {
    const auto then = nlohmann::json::parse(line);
    const auto now = nlohmann::json(opened(then["link"])["report"]).flatten();
    const auto evidence = then["evidence"].flatten();
    for (const auto& [place, value] : evidence.items()) {
      ASSERT_EQ(now.value(place, nlohmann::json()), value) << place;
      if (place.ends_with("/reason")) reasons.insert(value);
    }
  }
  EXPECT_GT(reasons.size(), 100U);
}

TEST(HostFailures, OfArchivesAndDownloads) {
  const auto expect = [](HostFailure failure, uint64_t amount, const char* detail, Reason reason,
                         std::string_view message) {
    Findings findings;
    findings.add(describe(failure, amount, detail));
    expect_reason(findings, reason, message);
  };
  expect(HostFailure::ArchiveDamaged, 2, "bad CRC", TransportReason::ArchiveDamaged,
         "the archive cannot be unpacked after 2 files: bad CRC");
  expect(HostFailure::ArchiveUnsupported, 1, "encryption", TransportReason::ArchiveUnsupported,
         "after 1 file, the archive uses a feature that proflens does not unpack: encryption");
  expect(HostFailure::ArchiveTooDeep, 0, "", TransportReason::ArchiveTooDeep,
         "archives are nested too deeply: the limit is 2 levels");
  expect(HostFailure::ArchiveTooLarge, 5'000'000'000, "", TransportReason::ArchiveTooLarge,
         "the archive unpacks to too much: at least 5000000000 bytes, and the limit is 4294967296");
  expect(HostFailure::HttpError, 404, "Not Found", TransportReason::HttpError,
         "the server answered with HTTP status 404: Not Found");
  expect(HostFailure::FetchRefused, 0, "", TransportReason::FetchRefused,
         "the browser did not hand over the file: the server does not allow this page to read it "
         "(CORS), or cannot be reached");
  expect(HostFailure::LoginPage, 0, "", TransportReason::LoginPage,
         "the server sent a web page in place of the file, probably a login page");
  expect(HostFailure::BadAddress, 0, "ftp:x", TransportReason::BadAddress,
         "this is not the address of a file on the web: ftp:x");
  expect(HostFailure::DownloadBroken, 0, "reset", TransportReason::DownloadBroken,
         "the download began, but broke off before its end: reset");
}

}  // namespace
}  // namespace proflens::testing
