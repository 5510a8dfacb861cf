#include "coverage/llvm/json_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "coverage/llvm/row.hpp"

namespace proflens::coverage::llvm_cov {
namespace {

/// Readers of the format take a count for a signed number.
uint64_t clamped(uint64_t count) { return std::min<uint64_t>(count, INT64_MAX); }

uint32_t number_of(RegionKind kind) { return static_cast<uint32_t>(kind); }

void write_vector(const TestVector& vector, Sink& out) {
  out << R"({"conditions":[)";
  Items truths(out);
  for (const Truth truth : vector.conditions) {
    truths.next() << (truth == Truth::NotEvaluated ? "null"
                      : truth == Truth::True       ? "true"
                                                   : "false");
  }
  write_row(out, R"(],"executed":true,"result":)", vector.result, "}");
}

enum class Missed { Left, Written };

void write_tally(std::string_view key, Tally tally, Missed missed, Sink& out) {
  out << "\"" << key;
  write_row(out, R"(":{"count":)", tally.count, R"(,"covered":)", tally.covered);
  if (missed == Missed::Written) write_row(out, R"(,"notcovered":)", tally.missed());
  out << fmt::format(R"(,"percent":{:.17g}}})", tally.percent());
}

}  // namespace

void write_value(std::string_view text, Sink& out) {
  // Without an early exit, the compiler checks many bytes at once.
  uint8_t is_special = 0;
  for (const uint8_t c : as_bytes(text))
    is_special |= static_cast<uint8_t>(c < ' ' || c > '~' || c == '"' || c == '\\');
  if (is_special == 0) {
    out << "\"" << text << "\"";
  } else {
    out << nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
}

void write_value(const Segment& segment, Sink& out) {
  write_row(out, "[", segment.start.line, ",", segment.start.column, ",", clamped(segment.count),
            ",", segment.has_count, ",", segment.is_entry, ",", segment.is_gap, "]");
}

void write_value(const Region& region, Sink& out) {
  write_row(out, "[", region.start.line, ",", region.start.column, ",", region.end.line, ",",
            region.end.column, ",", region.count, ",", region.file_id, ",", region.expanded, ",",
            number_of(region.kind), "]");
}

void write_value(const Branch& branch, Sink& out) {
  write_row(out, "[", branch.start.line, ",", branch.start.column, ",", branch.end.line, ",",
            branch.end.column, ",", branch.if_true.count, ",", branch.if_false.count, ",",
            branch.file_id, ",0,", number_of(branch.kind), "]");
}

void write_value(const Decision& decision, Sink& out) {
  const auto trues =
      static_cast<size_t>(std::ranges::count(decision.executed, true, &TestVector::result));
  write_row(out, "[", decision.start.line, ",", decision.start.column, ",", decision.end.line, ",",
            decision.end.column, ",", trues, ",", decision.executed.size() - trues, ",",
            decision.file_id, ",0,", number_of(RegionKind::Decision), ",[");
  Items conditions(out);
  for (const Condition& condition : decision.conditions)
    write_row(conditions.next(), condition.independence_pair.has_value());
  out << "],[";
  Items vectors(out);
  for (const TestVector& vector : decision.executed) write_vector(vector, vectors.next());
  out << "]]";
}

void write_value(const Summary& summary, Sink& out) {
  write_tally("branches", summary.branches, Missed::Written, out << "{");
  write_tally("functions", summary.functions, Missed::Left, out << ",");
  write_tally("instantiations", summary.instantiations, Missed::Left, out << ",");
  write_tally("lines", summary.lines, Missed::Left, out << ",");
  write_tally("mcdc", summary.conditions, Missed::Written, out << ",");
  write_tally("regions", summary.regions, Missed::Written, out << ",");
  out << "}";
}

}  // namespace proflens::coverage::llvm_cov
