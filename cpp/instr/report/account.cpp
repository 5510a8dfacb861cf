#include "instr/report/account.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/diagnostics/wording.hpp"
#include "instr/report/json.hpp"
#include "instr/report/labels.hpp"

namespace proflens {
namespace {

constexpr std::string_view kStatusNames[] = {"merged", "empty", "salvaged", "rejected"};

double weighted_total(const InputAccount& input) {
  return static_cast<double>(input.total_count) * static_cast<double>(input.weight);
}

Json outcome_json(const InputOutcome& outcome) {
  Json json;
  json["status"] = kStatusNames[std::to_underlying(outcome.status)];
  add_format(json, outcome.info);
  json["format_label"] =
      outcome.status == InputStatus::Empty ? "empty" : format_label(outcome.info, outcome.findings);
  json["kind"] = outcome.went_in() ? Json(instrumentation_id(outcome.metadata.flags)) : Json();
  json["kind_label"] = outcome.went_in() ? kind_label(outcome.metadata.flags) : "";
  json["binary_ids"] = binary_ids_json(outcome.metadata.binary_ids);
  json["functions"] = outcome.metadata.functions;
  add_findings(json, outcome.findings);
  return json;
}

Json output_json(const OutputAccount& output) {
  FileInfo info{.format = output.format};
  if (output.format != Format::Text) info.versions.push_back(output.version);
  Json json;
  add_format(json, info);
  json["format_label"] = format_label(info, {});
  json["functions"] = output.functions;
  json["releases"] = releases_json(info);
  return json;
}

template <typename Entry, typename Describe>
Json tally_json(const Tally<Entry>& tally, Describe describe) {
  Json first = Json::array();
  for (const Entry& entry : tally.first) {
    Json& json = first.emplace_back(Json{{"function", entry.function}});
    json["display"] = function_label(entry.function);
    describe(entry, json);
  }
  return {{"count", tally.count}, {"first", std::move(first)}};
}

Json whole_merge_json(const Account& account) {
  Json json{{"schema", kJsonSchema}};
  json["output"] = account.output ? output_json(*account.output) : Json();
  json["totals"]["inputs"] = account.inputs.size();
  for (size_t status = 0; status < std::size(kStatusNames); ++status) {
    json["totals"][kStatusNames[status]] = account.count(static_cast<InputStatus>(status));
  }
  json["several_hashes"] = tally_json(account.several_hashes, [](const auto& entry, Json& row) {
    for (const uint64_t hash : entry.hashes) row["hashes"].push_back(hex_word(hash));
  });
  json["dropped_records"] = tally_json(account.dropped_records, [&](const auto& entry, Json& row) {
    row["hash"] = hex_word(entry.hash);
    row["counters"] = entry.counters;
    row["input"] = account.input(entry.input).name;
    row["inputs"] = entry.inputs;
    row["share"] = entry.share;
  });
  json["saturated_counters"] = tally_json(account.saturated, [](const auto& entry, Json& row) {
    row["hash"] = hex_word(entry.hash);
    row["counters"] = entry.counters;
  });
  json["set_aside"] = set_aside_json(account.set_aside);
  add_findings(json, account.findings);
  return json;
}

/// An object's text without its braces.
std::string members_of(const Json& object) {
  const std::string text = to_text(object);
  return text.substr(1, text.size() - 2);
}

}  // namespace

// Joined as text: thousands of inputs can share one outcome, and a tree of them all is slow and
// large.
std::string account_json(const Account& account) {
  double total = 0;
  for (const InputAccount& input : account.inputs) total += weighted_total(input);

  std::string text = "{" + members_of(whole_merge_json(account)) + R"(,"inputs":[)";
  const InputOutcome* last_outcome = nullptr;
  std::string outcome_members;
  for (const InputAccount& input : account.inputs) {
    if (last_outcome != nullptr) text += ',';
    if (input.outcome.get() != last_outcome)
      outcome_members = members_of(outcome_json(*input.outcome));
    last_outcome = input.outcome.get();
    const double share = total > 0 ? weighted_total(input) / total : 0.0;
    text += fmt::format(R"({{"name":{},"size":{},{},"weight":"{}","total_count":"{}","share":{}}})",
                        to_text(input.name), input.size, outcome_members, input.weight,
                        input.total_count, to_text(share));
  }
  text += "]}";
  return text;
}

void write_account(const Account& account, TerminalReport& terminal) {
  for (const InputAccount& input : account.inputs) {
    terminal.write_findings(
        input.outcome->findings, input.name,
        input.outcome->status == InputStatus::Rejected ? Severity::Note : Severity::Warning);
  }
  terminal.write_findings(account.findings, "");
}

}  // namespace proflens
