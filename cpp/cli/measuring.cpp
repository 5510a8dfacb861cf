#include "cli/measuring.hpp"

#include <functional>
#include <utility>

#include "cli/input.hpp"
#include "cli/program_file.hpp"
#include "cli/progress.hpp"
#include "cli/real_paths.hpp"
#include "cli/unzstd.hpp"
#include "workspace/measuring.hpp"

namespace proflens::cli {

Measurement measure(const InputSet& inputs, const MeasureOptions& options, const Threads& threads,
                    const std::optional<std::string>& sources) {
  ProgramSet programs;
  for (const ProgramPath& program : inputs.programs) {
    programs.add(program.path, program.is_found,
                 [&program] { return std::make_unique<ProgramFile>(program.path); });
  }
  std::vector<WeightedPath> files = inputs.files;
  keep_pipes(files);
  Progress progress("reading runs", files.size());
  std::vector<GivenProfile> profiles;
  profiles.reserve(files.size());
  for (const WeightedPath& file : files) {
    profiles.push_back({file.path, may_be_earlier_merge(file), [&](Buffer& buffer) {
                          progress.count_file();
                          return read_input(file, buffer);
                        }});
  }
  MeasureOptions with_host = options;
  with_host.unzstd = host_unzstd();
  if (!options.is_as_llvm_cov) with_host.real_path = std::bind_front(real_path_of, sources);
  return proflens::measure(std::move(programs), std::move(profiles), inputs.set_aside, with_host,
                           threads);
}

}  // namespace proflens::cli
