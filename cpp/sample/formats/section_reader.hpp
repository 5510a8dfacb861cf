#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "input/decoder.hpp"
#include "sample/formats/layout.hpp"
#include "sample/formats/text_syntax.hpp"
#include "sample/model/builder.hpp"

namespace proflens::sample {

/// Reads the parts that the binary, compact and extbinary encodings are made of. A fault is left in
/// the decoder.
class SectionReader {
 public:
  /// Both must outlive it.
  SectionReader(Layout& layout, Profile& profile)
      : layout_(layout), profile_(profile), builder_(profile) {}

  void read_summary(Decoder& in);
  /// `flags` are those of an extbinary name table.
  void read_names(Decoder& in, uint64_t flags);
  void read_contexts(Decoder& in);
  /// To the end of the decoder. Offsets count from `base`.
  void read_functions(Decoder& in, uint64_t base, bool is_flat = false);
  /// Checks them against the functions, which a compiler loads by this table alone.
  void check_offsets(Decoder& in, bool is_flat = false);
  void read_symbols(Decoder& in);
  void read_metadata(Decoder& in, uint64_t flags);

  uint64_t functions_read() const { return starts_[0].size() + starts_[1].size(); }
  /// Whether the lines so far add up to the summary, which there must be.
  bool agrees_with_summary() const;
  /// Also checks the counts against the summary.
  void finish(Findings& findings);

 private:
  struct KeyedContext {
    Context context;
    uint64_t key = 0;
  };
  struct Start {
    uint64_t offset;
    uint64_t key;
  };

  NameId read_name(Decoder& in);
  /// What a function goes by: an index into the names, or into the contexts. It is valid until the
  /// next call.
  const KeyedContext& read_context(Decoder& in);
  void read_body(Decoder& in, uint16_t depth);
  void read_named_counts(Decoder& in, Entry like);
  void read_metadata_of(Decoder& in, uint64_t flags, uint16_t depth);
  bool may_descend(Decoder& in, uint16_t depth);

  Layout& layout_;
  Profile& profile_;
  Builder builder_;
  std::vector<KeyedContext> contexts_;
  KeyedContext latest_;
  /// Of the functions with inlining, and of those in a flat section.
  std::vector<Start> starts_[2];
  Entries entries_;
  /// The samples of all lines so far, and of those that are not inlined.
  uint64_t samples_ = 0;
  uint64_t outermost_samples_ = 0;
};

}  // namespace proflens::sample
