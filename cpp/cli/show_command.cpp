#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/diagnostics/wording.hpp"
#include "cli/commands.hpp"
#include "cli/correlation.hpp"
#include "cli/input.hpp"
#include "cli/input_set.hpp"
#include "cli/output.hpp"
#include "cli/program_file.hpp"
#include "cli/unzstd.hpp"
#include "sample/report/explorer.hpp"
#include "workspace/heap_names.hpp"
#include "workspace/show_report.hpp"
#include "workspace/terminal_report.hpp"

namespace proflens::cli {
namespace {

/// The flags that both kinds have are parsed into the options for counters.
sample::ShowOptions sample_options_of(const ShowCommand& command) {
  sample::ShowOptions options = command.for_samples;
  if (!command.options.all_functions) options.function = command.options.function;
  options.detailed_summary = command.options.detailed_summary;
  options.topn = command.options.topn;
  return options;
}

void show_samples(const ShowCommand& command, const sample::Examination& file, Output& out) {
  const sample::ShowOptions options = sample_options_of(command);
  if (command.csv) {
    sample::Explorer explorer(file.profile);
    const sample::FunctionQuery query{
        .search = options.function,
        .only_hot = options.hot_functions || command.options.only == FunctionFilter::Hot};
    auto functions = explorer.functions(query);
    if (options.topn > 0) functions.size = std::min<size_t>(functions.size, options.topn);
    out.write_exact_text([&](Sink& sink) { write_csv(as_cells(std::move(functions)), sink); });
  } else if (command.json) {
    sample::write_show_json(file.profile, options, out.sink());
  } else {
    sample::write_show(file, options, out.sink());
  }
}

void show_heap(const ShowCommand& command, const ShownSites& sites, Output& out) {
  if (command.csv) {
    out.write_exact_text(
        [&](Sink& sink) { write_csv(as_cells(sites.options.select(sites.explorer)), sink); });
  } else if (command.asks_for_sites() || sites.explorer.profile().is_raw) {
    heap::write_sites(sites.explorer, sites.options, out.sink());
  } else {
    heap::write_yaml(sites.explorer.profile(), out.sink());
  }
}

void show_counters(const ShowCommand& command, const Inspection& file, Output& out) {
  const ShowOptions& options = command.options;
  if (command.csv) {
    out.write_exact_text([&](Sink& sink) { write_show_csv(*file.profile, options, sink); });
  } else if (options.text) {
    out.write_exact_text([&](Sink& sink) { write_show(file, options, sink); });
  } else {
    write_show(file, options, out.sink());
  }
}

void take_names(const ShowCommand& command, heap::Explorer& explorer, Findings& findings) {
  for (const std::string& path : command.name_lenders) {
    ProgramFile lender(path);
    const Result<> lent = lend_names(path, lender, host_unzstd(), explorer);
    if (lent) continue;
    if (lent.error().code() != Code::WrongProgram)
      throw std::runtime_error(path + ": " + message_of(lent.error()));
    findings.add(lent.error());
  }
  if (command.name_lenders.empty() || findings.reaches(Severity::Error)) return;
  if (auto why = why_unnamed(explorer)) findings.add(*std::move(why));
}

/// What a listing leaves out, or could be mistaken for.
Findings remarks_on(const ShowCommand& command, const Inspection& file, bool shows_heap) {
  if (file.profile && !shows_heap) return remarks_on_listing(*file.profile, command.options);
  if (!file.samples || command.csv) return {};
  return sample::remarks_on(file.samples->profile, sample_options_of(command));
}

}  // namespace

ExitStatus ShowCommand::run() const {
  if (options.only != FunctionFilter::All && !json && !csv)
    throw UsageError("--only needs --json or --csv");
  check_output_is_not(input, output);
  for (const auto& others : {programs, name_lenders}) {
    for (const std::string& other : others) check_output_is_not(other, output);
  }

  const Correlation correlation(programs);
  Buffer buffer;
  Inspection file = inspect_input(
      sole_input(input), buffer,
      {.consumer = consumer, .empty_is_error = true, .record_source = &correlation.correlator()});
  const bool wants_heap = memory || asks_for_sites() || file.info.format == Format::HeapRaw;
  std::optional<heap::Explorer> explorer;
  std::optional<ShownSites> sites;
  if (file.heap && (wants_heap || json)) {
    take_names(*this, explorer.emplace(*file.heap), file.findings);
    sites.emplace(ShownSites{*explorer,
                             {site_order.value_or(heap::SiteOrder::Size),
                              wants_heap ? options.function : "", options.topn}});
  } else if (auto why = wants_heap ? why_no_heap_data(file) : std::nullopt) {
    file.findings.add(*std::move(why));
  }
  const bool failed = file.findings.reaches(Severity::Error);
  if (!failed && for_samples.only_sections && file.info.format != Format::SampleExtBinary)
    throw UsageError("--show-sec-info-only needs a sample profile in the extbinary encoding");
  if (file.samples && options.only != FunctionFilter::All &&
      (json || options.only != FunctionFilter::Hot))
    throw UsageError("for a sample profile, --only takes just `hot`, with --csv");
  // llvm-profdata's JSON of a sample profile has no place for findings.
  const bool is_document = json && (failed || !file.samples);

  Output errors = Output::standard_error();
  TerminalReport terminal(errors.sink(), errors.wants_colour());
  if (!is_document) terminal.write_findings(file, buffer.bytes(), Severity::Warning);
  if (!is_document && !failed)
    terminal.printer().write_findings(remarks_on(*this, file, wants_heap), "");
  errors.commit();
  if (!is_document && failed) return Fault;

  Output out(output);
  if (is_document) {
    write_show_json(file, options, sites ? &*sites : nullptr, out.sink());
  } else if (sites) {
    show_heap(*this, *sites, out);
  } else if (file.samples) {
    show_samples(*this, *file.samples, out);
  } else {
    show_counters(*this, file, out);
  }
  out.commit();
  return failed ? Fault : Fine;
}

}  // namespace proflens::cli
