#include "cli/merge_inputs.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/diagnostics/wording.hpp"
#include "base/text_lines.hpp"
#include "cli/input.hpp"
#include "instr/merge/merger.hpp"

namespace proflens::cli {
namespace {

WeightedPath parse_weighted(std::string_view text, const std::string& place) {
  const size_t comma = text.find(',');
  if (comma == std::string_view::npos) {
    throw UsageError(place + ": \"" + std::string(text) + "\" does not have the form WEIGHT,FILE");
  }
  const auto weight = parse_weight(text.substr(0, comma));
  if (!weight) throw UsageError(place + ": " + message_of(weight.error()));
  return {std::string(text::trimmed(text.substr(comma + 1))), *weight};
}

void read_list(const std::string& list, std::vector<WeightedPath>& named) {
  const std::string content = read_argument_file(list);
  for (text::Lines lines(as_bytes(content)); !lines.at_end();) {
    const text::Line line = lines.take();
    std::error_code ignored;
    const bool is_plain = !line.text.contains(',') || std::filesystem::exists(line.text, ignored);
    named.push_back(is_plain ? WeightedPath{std::string(line.text), 1}
                             : parse_weighted(line.text, list + ":" + std::to_string(line.number)));
  }
}

}  // namespace

InputSet list_inputs(const MergeCommand& command) {
  std::vector<WeightedPath> named;
  named.reserve(command.inputs.size());
  for (const std::string& path : command.inputs) named.push_back({path, 1});
  for (const std::string& input : command.weighted_inputs) {
    named.push_back(parse_weighted(input, "--weighted-input"));
  }
  for (const std::string& list : command.input_lists) read_list(list, named);
  if (named.empty() && command.input_lists.empty()) {
    throw UsageError("there is nothing to merge: name a file, a directory or a list (-f)");
  }
  return gather_inputs(std::move(named),
                       {command.output.empty() ? "-" : command.output, command.report});
}

}  // namespace proflens::cli
