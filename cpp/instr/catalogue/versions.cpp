#include "instr/catalogue/tables.hpp"

namespace proflens::catalogue {
namespace {

constexpr ReasonEntry kVersionReasons[] = {
    {InstrReason::RawOlderThanTool, "raw-older-than-tool", Code::RawVersionMismatch,
     Severity::Error, "raw_profile_version_mismatch",
     "raw profile version mismatch: found {version}, expected {tool_reads}: the file is older than "
     "LLVM {tool}, which reads only its own raw version",
     "[convert it with `proflens merge --llvm {converts_for} FILE -o out.profdata`, which the "
     "clang and llvm-cov of that release read]\n"
     "[or merge the file with the llvm-profdata of LLVM {writers}, the compiler's own release: "
     "LLVM "
     "{tool} reads the indexed file that it writes]\n"
     "or build the program again, with all its instrumented libraries, with a compiler based on "
     "LLVM {tool_peers}, and run it again\n"
     "[for Rust {rust_writers}, `rustup component add llvm-tools` installs the matching "
     "llvm-profdata]"},
    {InstrReason::RawNewerThanTool, "raw-newer-than-tool", Code::RawVersionMismatch,
     Severity::Error, "raw_profile_version_mismatch",
     "raw profile version mismatch: found {version}, expected {tool_reads}: the tool, LLVM {tool}, "
     "is older than the file, and reads only its own raw version",
     "[use the llvm-profdata and llvm-cov of LLVM {writers}, the compiler's own release]\n"
     "[or convert it with `proflens merge --llvm {converts_for} FILE -o out.profdata`, which the "
     "clang and llvm-cov of that release read]\n"
     "or build the program again with a compiler based on LLVM {tool_peers}, and run it again\n"
     "[for Rust {rust_writers}, `rustup component add llvm-tools` installs the matching "
     "llvm-profdata]"},
    {InstrReason::IndexedNewerThanTool, "indexed-newer-than-tool", Code::IndexedVersionTooNew,
     Severity::Error, "unsupported_version",
     "indexed profile version is too new: found {version}, expected {tool_reads} or lower: the "
     "tool, LLVM {tool}, is older than the file",
     "[read the file with the clang, llvm-cov or llvm-profdata of LLVM {readers}]\n"
     "[or convert it with `proflens merge --llvm {converts_for} FILE -o out.profdata`, which the "
     "clang and llvm-cov of that release read]\n"
     "or collect and merge the profile again with LLVM {tool}"},
    {InstrReason::ReaderRefuses, "reader-refuses", Code::ReaderRefuses, Severity::Error, "",
     "the llvm-profdata of LLVM {tool} refuses this file, because {obstacle}",
     "[convert it with `proflens merge --llvm {converts_for} FILE -o out.profdata`, which the "
     "clang and llvm-cov of that release read]"},
    {InstrReason::FutureVersion, "future-version", Code::UnsupportedVersion, Severity::Error,
     "unsupported_version",
     "{format} version {version} is newer than this release of proflens, which reads up to version "
     "{newest} (LLVM {newest_release})",
     "update proflens, or use the llvm-profdata of the compiler that wrote the file"},
    {InstrReason::RetiredVersion, "retired-version", Code::UnsupportedVersion, Severity::Error,
     "unsupported_version",
     "{format} version {version} is not read by proflens: it was written by {origin}",
     "use the llvm-profdata of the compiler that wrote the file, or build the program again with a "
     "released LLVM 3.9 or later"},
    {InstrReason::UnknownFlag, "unknown-flag", Code::UnknownFlag, Severity::Error, "",
     "the version word has a flag that no LLVM release up to {newest_release} defines: bit {bits} "
     "(mask {mask})",
     "a newer or modified compiler may have written the file, and its counters may mean something "
     "else: update proflens, or use that compiler's llvm-profdata"},
    {InstrReason::UnknownHashType, "unknown-hash-type", Code::Malformed, Severity::Error,
     "unsupported_hash_type", "unknown hash type: the header says {value}, and only 0 (MD5) exists",
     kDamageAdvice},
};

}  // namespace

std::span<const ReasonEntry> version_reasons() { return kVersionReasons; }

}  // namespace proflens::catalogue
