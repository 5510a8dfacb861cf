#pragma once

#include <cstdint>
#include <string>

#include "base/bytes/sink.hpp"
#include "workspace/comparison.hpp"

namespace proflens {
namespace json {

struct Changes {
  struct Function {
    Spliced<ChangeRow> change;
    std::vector<CounterRow> counters;
    JSON_INLINE_FIELDS(change, counters)
  };

  Spliced<Figures> figures;
  Rows<ChangeRow> by_difference;
  Rows<ChangeRow> by_loss;
  Rows<ChangeRow> no_longer_run;
  Rows<ChangeRow> stale;
  Rows<ChangeRow> renamed;
  Rows<ChangeRow> removed;
  Rows<ChangeRow> added;
  Omittable<std::vector<Function>> functions;
  JSON_INLINE_FIELDS(figures, by_difference, by_loss, no_longer_run, stale, renamed, removed, added,
                     functions)
};

struct DiffDocument {
  uint32_t schema = kSchemaVersion;
  Spliced<Judgement> judgement;
  /// Unless a file has an error.
  Spliced<std::optional<Changes>> changes;
  JSON_FIELDS(DiffDocument, schema, judgement, changes)
};

}  // namespace json

/// What `proflens diff` prints.
struct DiffReport {
  const Comparison& comparison;
  /// How many functions each list shows.
  uint64_t top;
  /// The functions whose names contain this get their counters side by side.
  std::string function;
  /// Names are shortened to fit lines of this width.
  std::optional<size_t> columns;

  void write_text(bool colour, Sink& out) const;
  void write_json(Sink& out) const;
};

}  // namespace proflens
