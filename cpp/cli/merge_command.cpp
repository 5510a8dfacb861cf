#include <algorithm>
#include <atomic>
#include <deque>
#include <filesystem>
#include <system_error>
#include <thread>
#include <utility>

#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/merge_inputs.hpp"
#include "cli/output.hpp"
#include "diagnostics/wording.hpp"
#include "merge/merger.hpp"
#include "report/account.hpp"

namespace proflens::cli {
namespace {

size_t thread_count([[maybe_unused]] uint32_t requested, [[maybe_unused]] size_t inputs) {
#ifdef __EMSCRIPTEN__
  return 1;
#else
  // Each thread decodes every program once, which a single file would not repay.
  constexpr size_t kMostThreads = 256;
  const size_t useful = std::min<size_t>(std::thread::hardware_concurrency(), (inputs + 1) / 2);
  return std::clamp<size_t>(requested > 0 ? requested : useful, 1, std::min(inputs, kMostThreads));
#endif
}

Result<> borrow_names(const std::string& path, std::deque<Merger>& mergers) {
  Buffer buffer;
  const Bytes bytes = TRY(read_input(path, buffer));
  for (Merger& merger : mergers) TRY(merger.borrow_names(bytes));
  return {};
}

void check_report_path(const MergeCommand& command, const std::vector<WeightedPath>& files) {
  namespace fs = std::filesystem;
  if (command.report.empty()) return;
  std::error_code absent;
  const bool exists = fs::is_regular_file(command.report, absent);
  const auto is_report = [&](const std::string& path) {
    return exists && fs::equivalent(path, command.report, absent);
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

Merged merge_files(const MergeCommand& command) {
  const std::vector<WeightedPath> files = list_inputs(command);
  check_report_path(command, files);
  const size_t threads = thread_count(command.threads, files.size());
  std::atomic<InputId> next = 0;
  const auto work = [&](Merger& merger) {
    Buffer buffer;
    for (InputId id = next++; id < files.size(); id = next++) {
      const MergeInput input{id, files[id].path, files[id].weight, next >= files.size()};
      if (Result<Bytes> bytes = read_input(files[id].path, buffer)) {
        merger.add(input, *bytes);
      } else {
        merger.reject(input, 0, std::move(bytes.error()));
      }
    }
    merger.settle();
  };
  std::deque<Merger> mergers;
  for (size_t i = 0; i < threads; ++i) mergers.emplace_back(command.options);
  for (const std::string& path : command.name_lenders) {
    if (const Result<> borrowed = borrow_names(path, mergers); !borrowed)
      throw std::runtime_error("--names-from " + path + ": " + message_of(borrowed.error()));
  }
  std::vector<std::thread> others;
  try {
    for (size_t i = 1; i < threads; ++i) others.emplace_back(work, std::ref(mergers[i]));
  } catch (const std::system_error&) {
    // Those that did start share all the files.
    while (mergers.size() > others.size() + 1) mergers.pop_back();
  }
  work(mergers.front());
  for (std::thread& thread : others) thread.join();
  for (; mergers.size() > 1; mergers.pop_back()) mergers.front().absorb(mergers.back());
  return mergers.front().finish();
}

}  // namespace

ExitStatus MergeCommand::run() const {
  if (const Result<> verdict = check_options(options); !verdict) {
    throw UsageError(message_of(verdict.error()));
  }
  if (!options.text && (output.empty() || (output == "-" && Output("-").is_terminal()))) {
    throw UsageError("an indexed profile needs a file: name one with -o, or pass --text");
  }
  const Merged merged = merge_files(*this);

  Output errors = Output::standard_error();
  TerminalReport terminal(errors.sink(), errors.wants_colour());
  write_account(merged.account, terminal);
  errors.commit();
  // Neither file is replaced until both are written, and the report tells of no output that failed.
  std::optional<Output> account;
  std::optional<Output> profile;
  if (!report.empty()) account.emplace(report);
  if (merged.account.output) {
    profile.emplace(output.empty() ? "-" : output);
    profile->write_exact_text([&](Sink& sink) { merged.write(sink); });
    profile->finish_writing();
  }
  if (account) {
    account->sink() << to_text(account_json(merged.account)) << "\n";
    account->finish_writing();
  }
  if (profile) profile->commit();
  if (account) account->commit();
  return merged.account.output ? Fine : Fault;
}

}  // namespace proflens::cli
