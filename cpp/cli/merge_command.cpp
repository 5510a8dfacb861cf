#include <algorithm>
#include <atomic>
#include <filesystem>
#include <system_error>
#include <utility>

#include "base/diagnostics/wording.hpp"
#include "base/json/writer.hpp"
#include "base/text_lines.hpp"
#include "cli/commands.hpp"
#include "cli/correlation.hpp"
#include "cli/file_status.hpp"
#include "cli/input.hpp"
#include "cli/merge_inputs.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/system_threads.hpp"
#include "instr/merge/verdict.hpp"
#include "instr/report/account.hpp"
#include "workspace/merge.hpp"

namespace proflens::cli {
namespace {

Result<> borrow_names(const std::string& path, Merge& merge) {
  Buffer buffer;
  return merge.counters().borrow_names(TRY(read_input(path, buffer)));
}

void check_report_path(const MergeCommand& command, const std::vector<WeightedPath>& files) {
  namespace fs = std::filesystem;
  if (command.report.empty() || descriptor_named_by(command.report)) return;
  std::error_code absent;
  const bool exists = fs::is_regular_file(command.report, absent);
  const auto is_report = [&](const std::string& path) {
    return exists && is_same_file(command.report, path);
  };
  const auto place = [&](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(path, absent), absent);
  };
  const bool is_new_output =
      !fs::exists(command.report, absent) &&
      place(command.report) == place(command.output.empty() ? "-" : command.output);
  if (is_new_output || is_report(command.output))
    throw UsageError("--report and the output are the same file");
  for (const WeightedPath& file : files) {
    if (is_report(file.path)) throw UsageError("--report would replace the input " + file.path);
  }
}

MergePlan plan_of(const MergeCommand& command, const Correlation& correlation) {
  MergePlan plan = command.plan;
  plan.options.record_source = &correlation.correlator();
  if (command.symbol_list.empty()) return plan;
  const std::string list = read_argument_file(command.symbol_list);
  for (text::Lines lines(as_bytes(list)); !lines.at_end();)
    plan.for_samples.symbols.emplace_back(lines.take().text);
  return plan;
}

std::optional<MergeResult> try_merge(const MergeCommand& command, const InputSet& inputs,
                                     EarlierMerges& earlier, const Threads& threads,
                                     Progress& progress) {
  const std::vector<WeightedPath>& files = inputs.files;
  std::vector<SetAsideFile> set_aside = inputs.set_aside;
  const size_t readers = std::clamp<size_t>(files.size(), 1, threads.count());
  const SystemThreads lent(std::min(threads.count(), CounterMerge::kThreadsForEachMerger));
  Correlation correlation(command.programs);
  std::vector<size_t> profiles;
  std::vector<size_t> programs;
  for (size_t index = 0; index < files.size(); ++index)
    (correlation.add_if_program(files[index].path) ? programs : profiles).push_back(index);
  correlation.add_found(set_aside);
  Merge merge(plan_of(command, correlation), earlier, readers, lent);
  for (const std::string& path : command.name_lenders) {
    if (const Result<> borrowed = borrow_names(path, merge); !borrowed)
      throw std::runtime_error("--names-from " + path + ": " + message_of(borrowed.error()));
  }

  std::vector<Buffer> buffers(readers);
  std::atomic<size_t> left = profiles.size();
  const auto add_file = [&](size_t index, size_t thread) {
    const WeightedPath& file = files[index];
    Result<Bytes> bytes = read_input(file, buffers[thread]);
    const MergeInput input{static_cast<InputId>(index), file.path, file.weight, left == 1};
    bytes ? merge.add(input, *bytes, thread) : merge.reject(input, 0, std::move(bytes.error()));
    --left;
    progress.count_file();
  };
  threads.share(profiles.size(),
                [&](size_t item, size_t thread) { add_file(profiles[item], thread); }, {});
  for (const size_t index : programs) {
    // If no run needs a program, naming one is a mistake, and as an input it gets its error.
    if (correlation.correlator().was_asked()) {
      set_aside.push_back({files[index].path, status_of(files[index].path).size});
    } else {
      add_file(index, 0);
    }
  }
  correlation.drop_used(set_aside);
  buffers.clear();
  return merge.finish(std::move(set_aside), threads);
}

MergeResult merge_files(const MergeCommand& command, InputSet inputs, const Threads& threads,
                        Progress& progress) {
  check_report_path(command, inputs.files);
  std::set<InputId> suspects;
  for (InputId id = 0; id < inputs.files.size(); ++id) {
    if (may_be_earlier_merge(inputs.files[id])) suspects.insert(id);
  }
  if (!suspects.empty()) keep_pipes(inputs.files);
  EarlierMerges earlier(std::move(suspects));
  std::optional<MergeResult> merged;
  while (!merged) merged = try_merge(command, inputs, earlier, threads, progress);
  command.severities.apply(merged->account());
  progress.clear();
  return *std::move(merged);
}

ExitStatus print_inputs(const InputSet& inputs) {
  Output out("-");
  out.write_exact_text([&](Sink& sink) {
    for (const WeightedPath& file : inputs.files) sink << file.weight << "," << file.path << "\n";
  });
  out.commit();
  return Fine;
}

}  // namespace

Inspection merge_folder(const std::string& folder, const ExamineOptions& options,
                        DiagnosticPrinter& printer) {
  const MergeCommand command{.inputs = {folder},
                             .plan = {{.drop_memprof = true, .drop_uniformity = true}}};
  InputSet inputs = list_inputs(command);
  Progress progress("merging", inputs.files.size());
  const SystemThreads lent(thread_count(0));
  MergeResult merged = merge_files(command, std::move(inputs), lent, progress);
  write_account(merged.account(), printer);
  if (!merged.account().output)
    return not_examined(folder, 0, *merged.account().findings.first_error());
  const std::string bytes = collect([&](Sink& sink) { merged.write(sink, lent); });
  return inspect(folder, as_bytes(bytes), options);
}

ExitStatus MergeCommand::run() const {
  if (only_lists_inputs) return print_inputs(list_inputs(*this));
  const MergeOptions& options = plan.options;
  if (const Result<> verdict = check_options(options); !verdict) {
    throw UsageError(message_of(verdict.error()));
  }
  if (!options.text && (output.empty() || (output == "-" && Output("-").is_terminal()))) {
    throw UsageError("a binary profile needs a file: name one with -o, or pass --text");
  }
  if (!symbol_list.empty()) check_output_is_not(symbol_list, output);
  const SystemThreads lent(thread_count(threads));
  InputSet found = list_inputs(*this);
  Progress progress("merging", found.files.size());
  MergeResult merged = merge_files(*this, std::move(found), lent, progress);
  const bool is_empty = merged.account().output && merged.is_empty();
  if (is_empty && !descriptor_named_by(output) && status_of(output).kind == FileStatus::Regular) {
    Buffer buffer;
    if (inspect_input(output, buffer, {.check_health = false}).has_content())
      refuse_to_empty(output, merged.account());
  }

  Output errors = Output::standard_error();
  DiagnosticPrinter printer(errors.sink(), errors.wants_colour());
  write_account(merged.account(), printer);
  errors.commit();
  // Neither file is replaced until both are written, and the report tells of no output that failed.
  std::optional<Output> account;
  std::optional<Output> profile;
  if (!report.empty()) account.emplace(report);
  if (merged.account().output) {
    profile.emplace(output.empty() ? "-" : output);
    profile->write_exact_text([&](Sink& sink) { merged.write(sink, lent); });
    profile->finish_writing();
  }
  if (account) {
    json::write_document(account_json(merged.account()), account->sink());
    account->finish_writing();
  }
  if (profile) profile->commit();
  if (account) account->commit();
  if (!merged.account().output) return Fault;
  const Account& done = merged.account();
  progress.sum_up(
      "wrote " + (output.empty() ? "-" : output) + ": " +
      counted(done.output->functions, "function") + " from " +
      counted(done.count(InputStatus::Merged) + done.count(InputStatus::Salvaged), "file"));
  return Fine;
}

}  // namespace proflens::cli
