#include "workspace/measuring.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "coverage/mapping/join.hpp"
#include "coverage/reasons.hpp"
#include "instr/merge/verdict.hpp"
#include "program/correlation/correlator.hpp"

namespace proflens {
namespace {

using program::Image;
using Program = ProgramSet::Program;

/// Of a universal file, the one that was asked for, or else the one that fits the profile best.
Result<std::string_view> choose_architecture(const Program& program, ByteSource& file,
                                             std::string_view wanted, const coverage::Join& join) {
  const auto& images = program.images;
  if (!wanted.empty()) {
    for (const Image& image : images) {
      if (program::is_architecture(image, wanted)) return image.architecture;
    }
    return fail(
        Diagnostic(CoverageReason::NoSuchArchitecture).with_private("text", excerpt(wanted)));
  }
  std::string_view best = images.front().architecture;
  if (std::ranges::count(images, best, &Image::architecture) == std::ssize(images)) return best;
  std::map<std::string_view, uint64_t> matches;
  for (const Image& image : images) matches[image.architecture] += join.matches_in(image, file);
  for (const Image& image : images) {
    if (matches[image.architecture] > matches[best]) best = image.architecture;
  }
  return best;
}

void add_program(Program& program, std::string_view wanted, coverage::Join& join) {
  const auto file = program.open();
  auto architecture = choose_architecture(program, *file, wanted, join);
  if (!architecture) return program.findings.add(std::move(architecture.error()));
  for (const Image& image : program.images) {
    if (image.architecture == *architecture && coverage::has_mapping(image))
      join.add(image, *file, program.findings);
  }
}

Result<coverage::Coverage> join_all(std::vector<Program>& programs, const Profile& profile,
                                    const MeasureOptions& options, const Threads& threads) {
  coverage::Join join(profile, {options.compilation_dir, options.counts_idle_namesakes}, threads);
  const auto has_run = [](const Program& program) { return !program.runs.empty(); };
  const bool has_any_run = std::ranges::any_of(programs, has_run);
  const auto may_be_leftover = [&](const Program& program) {
    return has_any_run && program.is_found && program.has_build_id() && !has_run(program);
  };
  const auto& wanted = options.architectures;
  for (const bool takes_leftovers : {false, true}) {
    if (takes_leftovers) join.distrust_the_rest();
    for (size_t index = 0; index < programs.size(); ++index) {
      Program& program = programs[index];
      if (!program.has_mapping() || may_be_leftover(program) != takes_leftovers) continue;
      add_program(program,
                  wanted.empty() ? std::string_view() : wanted[std::min(index, wanted.size() - 1)],
                  join);
    }
  }
  return std::move(join).finish();
}

}  // namespace

Measurement measure(ProgramSet programs, std::vector<GivenProfile> profiles,
                    std::vector<SetAsideFile> set_aside, const MeasureOptions& options,
                    const Threads& threads) {
  std::vector<std::unique_ptr<ByteSource>> files;
  program::Correlator correlator(options.unzstd);
  for (const Program& program : programs.programs()) {
    ByteSource& file = *files.emplace_back(program.open());
    program.is_found ? correlator.add(program.name, file)
                     : correlator.add_named(program.name, file);
  }
  RunSet runs(std::move(profiles),
              {.drop_memprof = true, .drop_uniformity = true, .record_source = &correlator},
              threads);
  Merged merged = runs.merge(options.checks_build_ids ? &programs : nullptr);
  Measurement result{.account = std::move(merged.account), .findings = runs.notes()};
  Account& account = result.account;
  const bool is_ir = merged.profile.has(flags::kIr);
  programs.attribute(account.inputs);
  programs.judge(account.inputs, options.needs_mapping ? Severity::Error
                                 : is_ir               ? std::optional<Severity>()
                                                       : Severity::Warning);
  account.set_aside = std::move(set_aside);
  account.set_aside.insert(account.set_aside.end(), programs.set_aside().begin(),
                           programs.set_aside().end());
  std::ranges::sort(account.set_aside, {}, &SetAsideFile::name);
  if (options.needs_profile || !account.inputs.empty()) judge_inputs(FailureMode::All, account);

  std::vector<Program>& all = programs.programs();
  if (const auto& sums = runs.foreign_sums(); sums && !sums->has(flags::kIr)) {
    std::ignore = join_all(all, *sums, options, threads);
  } else if (all.empty() && options.needs_mapping) {
    result.findings.add(Diagnostic(CoverageReason::NoProgram));
  } else if (std::ranges::any_of(all, &Program::has_mapping) &&
             !account.findings.reaches(Severity::Error)) {
    auto coverage = is_ir ? fail(Diagnostic(CoverageReason::IrProfile))
                          : join_all(all, merged.profile, options, threads);
    const auto has_failed = [](const Program& program) {
      return program.findings.reaches(Severity::Error);
    };
    if (!coverage) {
      result.findings.add(std::move(coverage.error()));
    } else if (!std::ranges::all_of(all, has_failed)) {
      result.coverage = *std::move(coverage);
    }
  }
  for (Program& program : all) {
    result.programs.push_back(
        program_json(std::move(program.name), program.size, program.images, program.findings));
    result.programs.back().runs = std::move(program.runs);
    result.program_findings.push_back(std::move(program.findings));
  }
  return result;
}

}  // namespace proflens
