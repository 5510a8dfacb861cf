#include "instr/report/account.hpp"

#include "base/diagnostics/wording.hpp"

namespace proflens {
namespace {

double weighted_total(const InputAccount& input) {
  return static_cast<double>(input.total_count) * static_cast<double>(input.weight);
}

json::InputAccount input_json(const InputAccount& input, double total_of_all) {
  const InputOutcome& outcome = *input.outcome;
  json::InputAccount json{.name = input.name,
                          .size = input.size,
                          .status = outcome.status,
                          .format = {format_json(outcome.info, outcome.findings)},
                          .binary_ids = binary_ids_json(outcome.metadata.binary_ids),
                          .functions = outcome.metadata.functions,
                          .findings = {findings_json(outcome.findings)},
                          .weight = {input.weight},
                          .total_count = {input.total_count},
                          .share = total_of_all > 0 ? weighted_total(input) / total_of_all : 0};
  if (outcome.status == InputStatus::Empty) json.format.fields.format_label = "empty";
  if (outcome.went_in() && outcome.info.format && is_sample(*outcome.info.format)) {
    json.kind = json::InputKind::Sample;
    json.kind_label = "samples";
  } else if (outcome.went_in()) {
    json.kind = (outcome.metadata.flags & flags::kIr) != 0 ? json::InputKind::Ir
                                                           : json::InputKind::FrontEnd;
    json.kind_label = kind_label(outcome.metadata.flags);
  }
  return json;
}

json::OutputAccount output_json(const OutputAccount& output) {
  FileInfo info{.format = output.format};
  if (output.version != 0) info.versions.push_back(output.version);
  const json::FormatAndVersion format = format_json(info, {});
  return {output.format,
          format.version,
          format.format_label,
          output.functions,
          output.functions_left_out,
          output.readers ? releases_json({}, *output.readers) : releases_json(info)};
}

template <typename Entry>
auto tally_json(const Tally<Entry>& tally, const auto& details_of) {
  json::Tally<decltype(details_of(Entry()))> json{tally.count};
  for (const Entry& entry : tally.first)
    json.first.push_back({entry.function, function_label(entry.function), {details_of(entry)}});
  return json;
}

}  // namespace

json::Account account_json(const Account& account) {
  const auto hashes_of = [](const SeveralHashes& entry) {
    json::Account::SeveralHashes json;
    for (const uint64_t hash : entry.hashes) json.hashes.push_back(hex_word(hash));
    return json;
  };
  const auto loss_of = [&](const DroppedRecord& entry) -> json::Account::DroppedRecord {
    return {hex_word(entry.hash), entry.counters, account.input(entry.input).name, entry.inputs,
            entry.share};
  };
  const auto counters_of = [](const SaturatedFunction& entry) -> json::Account::Saturated {
    return {hex_word(entry.hash), entry.counters};
  };
  double total = 0;
  for (const InputAccount& input : account.inputs) total += weighted_total(input);
  return {.output = account.output.transform(output_json),
          .totals = {account.inputs.size(), account.count(InputStatus::Merged),
                     account.count(InputStatus::Empty), account.count(InputStatus::Salvaged),
                     account.count(InputStatus::Rejected), account.count(InputStatus::Repeated)},
          .several_hashes = tally_json(account.several_hashes, hashes_of),
          .dropped_records = tally_json(account.dropped_records, loss_of),
          .saturated_counters = tally_json(account.saturated, counters_of),
          .set_aside = account.set_aside,
          .findings = {findings_json(account.findings)},
          .inputs = {account.inputs.size(), [&account, total](size_t index) {
                       return input_json(account.inputs[index], total);
                     }}};
}

void write_account(const Account& account, DiagnosticPrinter& printer) {
  for (const InputAccount& input : account.inputs) {
    printer.write_findings(
        input.outcome->findings, input.name,
        input.outcome->status == InputStatus::Rejected ? Severity::Note : Severity::Warning);
  }
  printer.write_findings(account.findings, "");
}

}  // namespace proflens
