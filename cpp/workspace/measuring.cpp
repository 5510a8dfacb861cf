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
      join.add(program.name, image, *file, program.findings);
  }
}

bool compares_programs(const std::vector<Program>& programs, const MeasureOptions& options,
                       const InputAccounts& inputs) {
  const auto is_raw = [](const InputAccount& input) {
    return input.outcome->info.format == Format::Raw;
  };
  size_t images = 0;
  for (const Program& program : programs) images += program.images.size();
  // With what llvm-cov can read, the answer is to be llvm-cov's.
  return images > 1 && (!options.is_as_llvm_cov || std::ranges::any_of(inputs, is_raw));
}

/// Adds what there is to say about the programs and the profile together to the measurement.
Result<coverage::Coverage> join_all(std::vector<Program>& programs, const Profile& profile,
                                    const coverage::Reread& reread, const MeasureOptions& options,
                                    const Threads& threads, Measurement& result) {
  coverage::Join join(
      profile,
      {.compilation_dir = options.compilation_dir,
       .is_as_llvm_cov = options.is_as_llvm_cov,
       .needs_decisions = options.needs_decisions,
       .real_path = options.real_path,
       .compares_programs = compares_programs(programs, options, result.account.inputs)},
      threads);
  const auto has_run = [](const Program& program) { return !program.runs.empty(); };
  const bool has_any_run = std::ranges::any_of(programs, has_run);
  const auto may_be_leftover = [&](const Program& program) {
    return has_any_run && program.is_found && program.has_build_id() && !has_run(program);
  };
  const auto& wanted = options.architectures;
  for (const bool takes_leftovers : {false, true}) {
    if (takes_leftovers) join.begin_idle_programs();
    for (size_t index = 0; index < programs.size(); ++index) {
      Program& program = programs[index];
      if (!program.has_mapping() || may_be_leftover(program) != takes_leftovers) continue;
      add_program(program,
                  wanted.empty() ? std::string_view() : wanted[std::min(index, wanted.size() - 1)],
                  join);
    }
  }
  if (!has_any_run && !options.is_as_llvm_cov && join.is_unrelated())
    result.findings.add(Diagnostic(CoverageReason::UnrelatedProfile));
  // The merger can only guess that two hashes of a name are two builds. The programs know.
  if (join.has_every_variant()) {
    result.account.findings = result.account.findings.rewritten([](Diagnostic found) {
      return found.code() == Code::HashMismatch ? std::nullopt : std::optional(std::move(found));
    });
  }
  return std::move(join).finish(reread, result.findings);
}

void sort_out(ProgramSet& programs, bool is_ir, const MeasureOptions& options,
              Measurement& result) {
  const InputAccounts& inputs = result.account.inputs;
  programs.attribute(inputs);
  // Programs that are named may be a choice among those that ran. A folder is meant to have all.
  const bool expects_all =
      options.is_as_llvm_cov || std::ranges::all_of(programs.programs(), &Program::is_found);
  for (const InputAccount& input : inputs) {
    auto why =
        options.checks_build_ids && expects_all ? programs.why_partly_foreign(input) : std::nullopt;
    if (why && options.is_as_llvm_cov) why->severity = Severity::Error;
    if (why) result.findings.add(*std::move(why));
  }
  if (options.needs_mapping) {
    programs.sort_out_unmapped(Severity::Error);
  } else {
    programs.sort_out_unmapped(is_ir ? std::nullopt : std::optional(Severity::Warning));
  }
  programs.sort_out_unreadable(inputs);
  if (!options.is_as_llvm_cov || std::ranges::none_of(programs.programs(), &Program::has_mapping))
    return;
  for (Program& program : programs.programs()) {
    program.findings = program.findings.rewritten([](Diagnostic found) {
      if (found.code() == Code::NoCoverageMapping) found.severity = Severity::Note;
      return found;
    });
  }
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
  Measurement result{.account = std::move(merged.account)};
  Account& account = result.account;
  const bool is_ir = merged.profile.has(flags::kIr);
  sort_out(programs, is_ir, options, result);
  account.set_aside = std::move(set_aside);
  account.set_aside.insert(account.set_aside.end(), programs.set_aside().begin(),
                           programs.set_aside().end());
  std::ranges::sort(account.set_aside, {}, &SetAsideFile::name);
  if (options.needs_profile || !account.inputs.empty()) judge_inputs(FailureMode::All, account);

  std::vector<Program>& all = programs.programs();
  if (const auto& sums = runs.foreign_sums(); sums && !sums->has(flags::kIr)) {
    std::ignore = join_all(all, *sums, {}, options, threads, result);
  } else if (all.empty() && options.needs_mapping) {
    result.findings.add(Diagnostic(CoverageReason::NoProgram));
  } else if (std::ranges::any_of(all, &Program::has_mapping) &&
             !account.findings.reaches(Severity::Error)) {
    coverage::Reread reread;
    // A check shows no counts.
    if (options.needs_mapping)
      reread = [&](CountsByOrigin& counts) { return runs.reread(account.inputs, counts); };
    auto coverage = is_ir ? fail(Diagnostic(CoverageReason::IrProfile))
                          : join_all(all, merged.profile, reread, options, threads, result);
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
