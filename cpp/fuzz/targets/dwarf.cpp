#include "fuzz/pieces.hpp"
#include "fuzz/properties.hpp"
#include "program/correlation/correlator.hpp"
#include "tests/support/object_builder.hpp"

namespace {

using proflens::testing::StoredFile;

/// Its two split files go by the names that those of the seed have.
struct DebugFile : StoredFile {
  DebugFile(std::string_view content, std::string_view main_file, std::string_view other_file)
      : StoredFile(content), main(main_file), other(other_file) {}

  ByteSource* related(const std::string& path) override {
    return path.ends_with("main.dwo") ? &main : &other;
  }

  StoredFile main;
  StoredFile other;
};

}  // namespace

// The input is a run that has only counters, its debug file, and that file's split files.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace proflens;
  const std::vector<Bytes> pieces = fuzz::pieces_of({data, size}, 4);
  DebugFile file(as_text(pieces[1]), as_text(pieces[2]), as_text(pieces[3]));
  program::Correlator correlator;
  correlator.add_named("program", file);
  const fuzz::Outcome merged = fuzz::merge_all({pieces.data(), 1}, {.record_source = &correlator});
  if (!merged.output.empty()) fuzz::require_stable(merged.output, {});
  return 0;
}
