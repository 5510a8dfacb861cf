#include <algorithm>
#include <iterator>
#include <utility>

#include "cli/commands.hpp"
#include "cli/correlation.hpp"
#include "cli/file_status.hpp"
#include "cli/input.hpp"
#include "cli/input_set.hpp"
#include "cli/measuring.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/system_threads.hpp"
#include "instr/report/show_json.hpp"
#include "workspace/check_report.hpp"
#include "workspace/roles.hpp"
#include "workspace/terminal_report.hpp"

namespace proflens::cli {

namespace {

InputSet gather_for_check(const std::vector<std::string>& inputs, Compressed compressed) {
  std::vector<WeightedPath> named;
  named.reserve(inputs.size());
  for (const std::string& input : inputs) named.push_back({input});
  InputSet found = gather_inputs(named, {"-"}, Programs::Wanted, compressed);
  const auto needs_no_counters = [](const WeightedPath& file) {
    return status_of(file.path).kind == FileStatus::Regular &&
           comes_without_counters(as_bytes(read_looked_at(file.path)));
  };
  // Beside such a profile, a named program without instrumentation is no mistake.
  if (!std::ranges::all_of(found.programs, &ProgramPath::is_found) &&
      std::ranges::any_of(found.files, needs_no_counters)) {
    for (ProgramPath& program : found.programs) program.is_found = true;
  }
  if (!found.files.empty() || found.programs.empty()) return found;
  // Programs alone were given in the place of profiles, and the errors should say so.
  return gather_inputs(std::move(named), {"-"}, Programs::Unwanted, compressed);
}

}  // namespace

ExitStatus CheckCommand::run() const {
  // No release of LLVM reads a compressed file.
  InputSet found =
      gather_for_check(inputs, consumer != nullptr ? Compressed::Closed : Compressed::Opened);
  Output out("-");
  Correlation correlation({});
  for (const ProgramPath& program : found.programs) {
    if (program.is_found || !correlation.add_if_program(program.path))
      correlation.add_found({{program.path, program.size}});
  }
  Check check(
      {consumer, found.files.size() > 1, site.has_value(), &correlation.correlator(), severities});
  if (!found.programs.empty()) {
    keep_pipes(found.files);
    Measurement measurement = measure(found, {.needs_mapping = false}, kOneThread);
    found.set_aside = std::move(measurement.account.set_aside);
    check.add_programs(std::move(measurement));
  }
  const auto report = format == "json"       ? json_check_writer(out.sink())
                      : format == "markdown" ? markdown_check_writer(out.sink())
                      : format == "github"   ? github_check_writer(out.sink())
                                             : text_check_writer(out.sink(), out.wants_colour(),
                                                                 verbose || found.files.size() == 1);
  // The other formats print as they go.
  Progress progress(format == "text" ? "checking" : "", found.files.size());
  struct InHand {
    Buffer buffer;
    Result<Bytes> bytes;
    Inspection examined;
  };
  const SystemThreads lent(thread_count(threads));
  std::vector<InHand> hands(lent.count());
  const auto examine = [&](size_t index, size_t thread) {
    auto& [buffer, bytes, examined] = hands[thread];
    bytes = read_input(found.files[index], buffer);
    if (bytes) examined = check.examine(found.files[index].path, *bytes);
  };
  lent.share(found.files.size(), examine, [&](size_t index, size_t thread) {
    auto& [buffer, bytes, examined] = hands[thread];
    // Taken from the list, since the check keeps the name from here on.
    const std::string path = std::move(found.files[index].path);
    report->add(bytes ? check.add(std::exchange(examined, {}), *bytes)
                      : check.reject(path, 0, bytes.error()),
                bytes.value_or(Bytes()));
    out.sink().flush();
    progress.count_file();
  });
  check.conclude(std::move(found.set_aside));
  progress.clear();
  report->finish(check, site.transform([&](const std::string& address) {
    return check.link(address, link_has_names);
  }));
  out.commit();
  return check.passed(strict) ? Fine : Fault;
}

}  // namespace proflens::cli
