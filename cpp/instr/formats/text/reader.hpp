#pragma once

#include <cstdint>
#include <string_view>

#include "base/diagnostics/findings.hpp"
#include "base/diagnostics/result.hpp"
#include "base/text_lines.hpp"
#include "instr/formats/text/syntax.hpp"
#include "instr/model/profile.hpp"
#include "instr/model/section.hpp"

namespace proflens::text {

class Reader {
 public:
  Reader(Bytes file, Profile& profile) : lines_(file), profile_(profile) {}

  Result<> read_header();
  /// After a failure the profile may end in a part of the record.
  Result<> read_record();
  Lines& lines() { return lines_; }

 private:
  struct NumberField;

  Result<Line> take_line(std::string_view field, uint64_t lines_needed = 1);
  Result<uint64_t> take_number(const NumberField& field, uint64_t lines_needed = 1);
  Result<uint64_t> number_in(const Line& line, std::string_view text, const NumberField& field);
  Diagnostic fault_at(Reason reason, const Line& line) const;

  Result<> read_traces();
  Result<> read_bitmap(Function& function);
  Result<> read_values(Function& function);
  Result<ValueCount> read_value(ValueKind kind);

  Lines lines_;
  Profile& profile_;
  Section section_ = Section::Header;
  std::string_view function_name_;
};

Result<> read(Bytes file, Profile& profile, Findings& findings);

/// The header line that this is, in any case, or null.
const HeaderLine* find_header_line(std::string_view text);

/// Whether the text begins with a header line, or has the comment that tools put before a hash.
bool has_marks_of_profile(Bytes file);

}  // namespace proflens::text
