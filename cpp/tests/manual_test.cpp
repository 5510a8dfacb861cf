#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "base/demangle/limits.hpp"
#include "base/diagnostics/code.hpp"
#include "base/diagnostics/limits.hpp"
#include "base/releases.hpp"
#include "base/text_lines.hpp"
#include "coverage/model.hpp"
#include "instr/model/format.hpp"

namespace proflens {
namespace {

using Table = std::vector<std::vector<std::string>>;

/// The tests run in the root of the checkout.
std::filesystem::path page_path(std::string_view page) {
  return std::filesystem::path("docs") / (std::string(page) + ".md");
}

/// The tables of a page, without their headings.
std::vector<Table> tables_of(std::string_view page) {
  std::vector<Table> tables;
  std::ifstream in(page_path(page));
  bool in_table = false;
  for (std::string line; std::getline(in, line);) {
    in_table = in_table && line.starts_with('|');
    if (in_table) {
      auto& row = tables.back().emplace_back();
      std::istringstream cells(line.substr(1));
      for (std::string cell; std::getline(cells, cell, '|');) row.emplace_back(text::trimmed(cell));
    } else if (line.starts_with("| --")) {
      in_table = true;
      tables.emplace_back();
    }
  }
  return tables;
}

/// "2 GiB" or "100,000".
uint64_t amount_of(std::string text) {
  std::erase(text, ',');
  const int shift = text.ends_with("GiB")   ? 30
                    : text.ends_with("MiB") ? 20
                    : text.ends_with("KiB") ? 10
                                            : 0;
  return std::stoull(text) << shift;
}

TEST(Manual, HasThePageThatEachCodeLinksTo) {
  for (const CodeEntry& code : all_codes()) {
    EXPECT_TRUE(code.manual_page.empty() || exists(page_path(code.manual_page))) << code.id;
  }
}

TEST(Manual, ListsTheReleasesThatTheCoreKnows) {
  Table releases;
  for (const Release& release : all_releases()) {
    releases.push_back({std::string(release.llvm), std::to_string(release.raw),
                        std::to_string(release.indexed), rust_range({&release, 1})});
  }
  EXPECT_EQ(tables_of("compatibility").at(1), releases);

  Table vendors;
  for (uint32_t version = 1; version <= newest_release().raw; ++version) {
    std::string xcode;
    std::string ndk;
    for (const auto& [toolchain, range] : toolchains_writing(Format::Raw, version)) {
      if (toolchain == "Xcode") xcode = range;
      if (toolchain == "NDK") ndk = range;
    }
    if (!xcode.empty() || !ndk.empty()) vendors.push_back({std::to_string(version), xcode, ndk});
  }
  EXPECT_EQ(tables_of("compatibility").at(2), vendors);
}

TEST(Manual, StatesEachLimit) {
  std::vector<uint64_t> stated;
  for (const Table& table : tables_of("limits")) {
    for (const auto& row : table) stated.push_back(amount_of(row.at(1)));
  }
  using namespace limits;
  EXPECT_EQ(stated, (std::vector<uint64_t>{kWasmFileBytes,
                                           kGunzippedBytes,
                                           kArchiveNesting,
                                           kInflatedNameBytes,
                                           kFilesInDrop,
                                           kUnpackedArchiveBytes,
                                           kLinkPayloadBytes,
                                           kProgramSections,
                                           kProgramTableBytes,
                                           kDiagnosticsPerCode,
                                           kInflatedSectionBytes,
                                           kSourceLines,
                                           coverage::kMostFileIds - 1,
                                           kLinesInReport,
                                           kFilesOfUnit,
                                           kFileNameBytes,
                                           kTestVectorPairs,
                                           kInlineDepth,
                                           kInflatedSampleBytes,
                                           kStackFrames,
                                           kMaxSymbolSize,
                                           kMaxDemangledSize,
                                           kMaxCxxDepth,
                                           kMaxCxxSteps,
                                           kMaxRustDepth,
                                           kMaxRustSteps,
                                           kMaxPunycodeSize}));
}

}  // namespace
}  // namespace proflens
