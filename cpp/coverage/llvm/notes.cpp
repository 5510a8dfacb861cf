#include "coverage/llvm/notes.hpp"

#include <fmt/format.h>

#include "coverage/llvm/expansions.hpp"
#include "coverage/llvm/row.hpp"

namespace proflens::coverage::llvm_cov {
namespace {

Sink& operator<<(Sink& out, Position at) {
  write_row(out, "(", at.line, ":", at.column, ")");
  return out;
}

void write_vectors(const Decision& decision, std::string_view margin, Sink& out) {
  out << margin << "     ";
  if (decision.executed.empty()) {
    out << "None.\n";
    return;
  }
  const size_t conditions = decision.conditions.size();
  for (size_t index = 0; index < conditions; ++index) out << (index > 0 ? ", C" : "C") << index + 1;
  out << "    Result\n";
  uint64_t number = 0;
  for (const TestVector& vector : decision.executed) {
    out << margin << "  " << ++number << " { ";
    for (size_t index = 0; index < conditions; ++index) {
      const Truth truth = vector.conditions[index];
      out << (index > 0 ? ",  " : "")
          << (decision.conditions[index].is_folded ? "C"
              : truth == Truth::NotEvaluated       ? "-"
              : truth == Truth::True               ? "T"
                                                   : "F");
    }
    out << "  = " << (vector.result ? "T" : "F") << "      }\n";
  }
}

void write_pairs(const Decision& decision, std::string_view margin, Sink& out) {
  uint64_t number = 0;
  for (const Condition& condition : decision.conditions) {
    out << margin << "  C" << ++number << "-Pair: ";
    if (condition.is_folded) {
      out << "constant folded\n";
    } else if (const auto& pair = condition.independence_pair) {
      write_row(out, "covered: (", pair->first + 1, ",", pair->second + 1, ")\n");
    } else {
      out << "not covered\n";
    }
  }
}

}  // namespace

std::string shown_count(const SourceListing& listing, uint64_t count) {
  const bool is_binary = listing.options.binary_counts || listing.coverage.is_single_byte;
  return short_count(is_binary && count > 0 ? 1 : count);
}

void write_branch(const SourceListing& listing, const Branch& branch, std::string_view margin,
                  Sink& out) {
  out << margin << "  Branch " << branch.start << ": [";
  if (is_constant(branch)) {
    out << "Folded - Ignored]\n";
    return;
  }
  const double total =
      static_cast<double>(branch.if_true.count) + static_cast<double>(branch.if_false.count);
  const auto write_side = [&](std::string_view label, Side side) {
    if (side.is_folded) {
      out << "Folded";
    } else if (listing.options.branches == BranchView::Counts) {
      out << label << shown_count(listing, side.count);
    } else {
      const double percent = total > 0 ? 100 * static_cast<double>(side.count) / total : 0;
      out << label << fmt::format("{:.2f}%", percent);
    }
  };
  write_side("True: ", branch.if_true);
  out << ", ";
  write_side("False: ", branch.if_false);
  out << "]\n";
}

void write_decision(const Style& style, const Decision& decision, std::string_view margin,
                    Sink& out) {
  out << margin << "---> MC/DC Decision Region " << decision.start << " to " << decision.end << "\n"
      << margin << "\n"
      << margin << "  Number of Conditions: " << decision.conditions.size() << "\n";
  uint64_t number = 0;
  for (const Condition& condition : decision.conditions)
    out << margin << "     Condition C" << ++number << " --> " << condition.start << "\n";
  out << margin << "\n" << margin << "  Executed MC/DC Test Vectors:\n" << margin << "\n";
  write_vectors(decision, margin, out);
  write_pairs(decision, margin, out << margin << "\n");
  const double percent = conditions_of(decision).percent();
  out << margin << "  MC/DC Coverage for Decision: ";
  style.write(fmt::format("{:.2f}%", percent), out, percent < 100 ? Colour::OnRed : Colour::None);
  out << "\n" << margin << "\n";
}

}  // namespace proflens::coverage::llvm_cov
