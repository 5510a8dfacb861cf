#include "input/kinds.hpp"

#include <tuple>
#include <utility>
#include <variant>

#include "base/bytes/zlib.hpp"
#include "base/diagnostics/file_reasons.hpp"
#include "base/diagnostics/limits.hpp"
#include "input/marks.hpp"
#include "input/other_files.hpp"
#include "input/reasons.hpp"

namespace proflens {
namespace {

using namespace std::string_view_literals;
using enum OtherFileReason;

struct FileType {
  Kind kind;
  /// The bytes that it begins with, or a function that finds its mark.
  std::variant<std::string_view, marks::Finder> mark;
  /// The rest is for a user who gave such a file as a profile.
  OtherFileReason reason{};
  /// What the file is, or the variant of its format.
  std::string_view what;
  /// What reads it, or unpacks it.
  std::string_view remedy;
  /// Set for the archives that the page opens.
  std::string_view container;
  std::optional<ProgramFormat> format;

  marks::Mark find_in(Bytes content) const {
    const auto* const magic = std::get_if<std::string_view>(&mark);
    return magic != nullptr ? marks::at(0, *magic, content)
                            : std::get<marks::Finder>(mark)(content);
  }
};

constexpr FileType program(decltype(FileType::mark) mark, ProgramFormat format,
                           std::string_view what) {
  return {.kind = Kind::Program, .mark = mark, .reason = Program, .what = what, .format = format};
}

constexpr std::string_view kPerf = "a recording of Linux perf";
constexpr std::string_view kPerfReader =
    "`perf report`, or make a sample profile of it with llvm-profgen";
constexpr std::string_view kUnzstd = "zstd -dc FILE > profile";

/// The first row that fits decides. Profiles come first, as their names can spell any other mark.
// clang-format off
constexpr FileType kFileTypes[] = {
    {Kind::InstrProfile, "\x81rforpl\xff"},
    {Kind::InstrProfile, "\x81Rforpl\xff"},
    {Kind::InstrProfile, "\xfflprofr\x81"},
    {Kind::InstrProfile, "\xfflprofR\x81"},
    {Kind::InstrProfile, "\xfflprofi\x81"},
    {Kind::InstrProfile, marks::text_profile},

    {Kind::Archive, "PK\3\4", Wrapped, "a zip archive", "unzip FILE", "zip"},
    {Kind::Archive, marks::tar, Wrapped, "a tar archive", "tar -xf FILE", "tar"},
    {Kind::Archive, "\x28\xb5\x2f\xfd", Wrapped, "a zstd stream", kUnzstd, "zstd"},
    {Kind::Archive, "\x50\x2a\x4d\x18", Wrapped, "a zstd stream", kUnzstd, "zstd"},  // From pzstd.
    {Kind::Archive, "\xfd\x37\x7a\x58\x5a\0"sv, Wrapped, "an xz stream", "xz -dc FILE > profile"},
    {Kind::Archive, marks::bzip2, Wrapped, "a bzip2 stream", "bzip2 -dc FILE > profile"},
    {Kind::Archive, "\x04\x22\x4d\x18", Wrapped, "an LZ4 stream", "lz4 -dc FILE > profile"},
    {Kind::Archive, "7z\xbc\xaf\x27\x1c", Wrapped, "a 7-Zip archive", "7z x FILE"},
    {Kind::Archive, "Rar!\x1a\x07", Wrapped, "a RAR archive", "unrar x FILE"},

    program("\x7f\x45LF", ProgramFormat::Elf, "an ELF file"),
    program("\xcf\xfa\xed\xfe", ProgramFormat::MachO, "a Mach-O file"),
    program("\xce\xfa\xed\xfe", ProgramFormat::MachO, "a Mach-O file"),
    program(marks::universal_mach_o, ProgramFormat::Universal, "a universal Mach-O file"),
    program("\xca\xfe\xba\xbf", ProgramFormat::Universal, "a universal Mach-O file"),
    program("MZ\x90\0"sv, ProgramFormat::Pe, "a Windows program"),
    program("MZx\0"sv, ProgramFormat::Pe, "a Windows program"),
    program("\x64\x86", ProgramFormat::Coff, "a COFF object"),
    program("\x64\xaa", ProgramFormat::Coff, "a COFF object"),
    program("\x4c\x01", ProgramFormat::Coff, "a COFF object"),
    program(marks::big_coff, ProgramFormat::BigCoff, "a COFF object"),
    program("\0asm"sv, ProgramFormat::Wasm, "a WebAssembly module"),
    program("!<arch>\n", ProgramFormat::Library, "a static library"),
    program("!<thin>\n", ProgramFormat::ThinLibrary, "a thin static library"),
    {Kind::Program, "BC\xc0\xde", Program, "LLVM bitcode"},

    {Kind::HeapProfile, marks::heap_profile, HeapProfile, "raw"},
    {Kind::Other, marks::heap_yaml, OtherProfile, "MemProf data in YAML", "`llvm-profdata merge`, which makes an indexed profile of it"},

    {Kind::SampleProfile, marks::binary_sample_profile, SampleProfile, "binary"},
    {Kind::SampleProfile, marks::gcc_sample_profile, SampleProfile, "GCC"},

    {Kind::Other, "\xca\xfe\xba\xbe", Program, "a Java class"},
    {Kind::Other, "adcg", GcovCounts},
    {Kind::Other, "gcda", GcovCounts},
    {Kind::Other, "oncg", GcovNotes},
    {Kind::Other, "gcno", GcovNotes},
    {Kind::Other, "CTXP", OtherProfile, "a contextual profile", "llvm-ctxprof-util"},
    {Kind::Other, "llvmcovm", OtherProfile, "a coverage mapping for tests", "llvm-cov"},
    {Kind::Other, "PERFILE2", OtherProfile, kPerf, kPerfReader},
    {Kind::Other, "2ELIFREP", OtherProfile, kPerf, kPerfReader},
    {Kind::Other, "PERFFILE", OtherProfile, kPerf, kPerfReader},
    {Kind::Other, "gmon\1\0"sv, OtherProfile, "a gmon.out file from `-pg`", "gprof"},
    {Kind::Other, "TN:", OtherProfile, "an lcov coverage report", "genhtml"},
    {Kind::Other, "SF:", OtherProfile, "an lcov coverage report", "genhtml"},
    {Kind::Other, "version https://git-lfs", LfsPointer},

    // These have no magic number, and so come last.
    {Kind::Other, marks::pprof, OtherProfile, "probably a pprof profile", "`go tool pprof`"},
    {Kind::SampleProfile, marks::text_sample_profile, SampleProfile, "text"},
    {Kind::SampleProfile, marks::utf16_sample_profile, SampleProfile, "text"},
    {Kind::Other, marks::html, WebPage, "HTML"},
    {Kind::Other, marks::xml, WebPage, "XML"},
};
// clang-format on

struct Match {
  const FileType& type;
  ByteRange mark;
};

Match match(Bytes content) {
  for (const FileType& type : kFileTypes) {
    if (const auto mark = type.find_in(content)) return {type, *mark};
  }
  return {kFileTypes[0]};
}

}  // namespace

Kind kind_of(Bytes content) { return match(content).type.kind; }

std::optional<ProgramFormat> program_format_of(Bytes start) {
  for (const FileType& type : kFileTypes) {
    if (type.format && type.find_in(start)) return type.format;
  }
  return std::nullopt;
}

std::optional<Diagnostic> why_not_a_profile(Bytes content) {
  const auto [type, mark] = match(content);
  if (type.kind == Kind::InstrProfile) return std::nullopt;
  return describe_other_file(type.reason, type.what, type.remedy, content)
      .at(SectionId("header"), mark);
}

std::string_view container_of(Bytes start) {
  if (!is_gzip(start)) return match(start).type.container;
  constexpr uint64_t kTarHeader = 512;
  Buffer inflated;
  std::ignore = gunzip(start, kTarHeader, inflated);
  return match(inflated.bytes()).type.container == "tar" ? "tar.gz" : "";
}

Result<Bytes> unwrap(Bytes file, Buffer& scratch) {
  for (uint64_t layers = 0; is_gzip(file); ++layers) {
    if (layers == limits::kArchiveNesting) {
      return fail(Diagnostic(FileReason::NestedTooDeeply)
                      .at(kGzipSection, {0, 2})
                      .with("limit", limits::kArchiveNesting));
    }
    const Buffer packed = layers == 0 ? Buffer() : std::exchange(scratch, {});
    TRY(gunzip(file, limits::kGunzippedBytes, scratch));
    file = scratch.bytes();
  }
  return file;
}

Bytes inflated_start(Bytes start, uint64_t size, Buffer& scratch) {
  for (uint64_t layers = 0; is_gzip(start) && layers < limits::kArchiveNesting; ++layers) {
    const Buffer packed = std::exchange(scratch, {});
    std::ignore = gunzip(start, size, scratch);
    start = scratch.bytes();
  }
  return start;
}

}  // namespace proflens
