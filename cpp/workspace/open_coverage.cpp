#include "workspace/open_coverage.hpp"

#include <algorithm>
#include <utility>

#include "coverage/report/changes.hpp"
#include "coverage/report/source_match.hpp"
#include "coverage/report/source_text.hpp"
#include "workspace/baseline.hpp"
#include "workspace/measuring.hpp"
#include "workspace/roles.hpp"

namespace proflens {
namespace {

using namespace coverage::report;

bool is_maybe_merge(const LentFile& file) {
  return may_be_earlier_merge(file.name, file.is_found, [&](uint64_t size) {
    Buffer buffer;
    return std::string(
        as_text(file.read({0, std::min(file.size, size)}, buffer).value_or(Bytes())));
  });
}

}  // namespace

OpenCoverage::OpenCoverage(std::vector<LentFile> programs, std::vector<LentFile> profiles)
    : programs_(std::move(programs)),
      profiles_(std::move(profiles)),
      measurement_(measure_with(profiles_, {})) {}

OpenCoverage::OpenCoverage(const LentFile& stored) {
  Buffer buffer;
  auto read = stored.read_whole(buffer).transform(as_text).and_then(StoredCoverage::read);
  if (read) {
    stored_ = *std::move(read);
  } else {
    stored_fault_ = {stored.name, {diagnostic_json(read.error())}};
  }
}

Measurement OpenCoverage::measure_with(std::span<const LentFile> profiles,
                                       const MeasureOptions& options) const {
  ProgramSet programs;
  for (const LentFile& file : programs_)
    programs.add(file.name, file.is_found, [&file] { return file.open(); });
  std::vector<GivenProfile> given;
  given.reserve(profiles.size());
  for (const LentFile& file : profiles) {
    given.push_back({file.name, is_maybe_merge(file),
                     [&file](Buffer& buffer) { return file.read_whole(buffer); }});
  }
  return measure(std::move(programs), std::move(given), {}, options);
}

void OpenCoverage::set_baseline(std::span<const LentFile> profiles) {
  baseline_.reset();
  if (profiles.empty() || model() == nullptr) return;
  baseline_ = measure_with(profiles, {.checks_build_ids = false});
  quieten_baseline(*baseline_, measurement_);
}

void OpenCoverage::make_report(Choices choices) {
  report_ = {};
  faults_of_choices_.clear();
  if (!has_figures()) return;
  std::vector<Pattern> patterns;
  for (const std::string& text : choices.ignored) {
    auto pattern = Pattern::compile(text, "pattern of paths");
    pattern ? patterns.push_back(*std::move(pattern)) : add_fault({}, pattern.error());
  }
  const auto read = [this](const std::string& path) -> std::optional<std::string> {
    auto text = read_source(path);
    if (text) return *std::move(text);
    add_fault(sources_.at(path).name, text.error());
    return std::nullopt;
  };
  const Request request{.files = files_without(files(), patterns),
                        .sources = locate(std::move(choices.sources)),
                        .read = read};
  report_ = stored_ ? stored_->report(request)
                    : coverage::report::make_report(*model(), request, kOneThread);
  report_.functions_left_out = measurement_.functions_left_out();
  if (choices.patch) apply_patch(*choices.patch);
  if (baseline_ && baseline_->coverage) add_baseline(report_, *baseline_->coverage, kOneThread);
}

/// A browser does not tell where a file lies, so each source goes by its path in the mapping.
std::vector<Source> OpenCoverage::locate(std::vector<LentFile> candidates) {
  std::vector<std::string> names(candidates.size());
  std::ranges::transform(candidates, names.begin(), &LentFile::name);
  sources_.clear();
  std::vector<Source> sources;
  for (const auto& [candidate, is_ambiguous] : match_sources(files(), names)) {
    const std::string& path = files()[sources.size()].path;
    const bool is_stored = stored_ && stored_->text_of(path) != nullptr;
    if (candidate) sources_.emplace(path, candidates[*candidate]);
    sources.push_back(candidate || is_stored ? Source{path} : Source{.is_ambiguous = is_ambiguous});
  }
  return sources;
}

void OpenCoverage::apply_patch(const LentFile& patch) {
  Buffer buffer;
  const auto patched = patch.read_whole(buffer).transform(as_text).and_then(read_patch);
  if (!patched) return add_fault(patch.name, patched.error());
  // A stored report can have those of another patch.
  for (ReportedFile& file : report_.files) file.changed.clear();
  add_patch(report_, *patched);
}

void OpenCoverage::add_fault(std::optional<std::string> file, const Diagnostic& fault) {
  faults_of_choices_.push_back({std::move(file), {diagnostic_json(fault)}});
}

const coverage::Coverage* OpenCoverage::model() const {
  return measurement_.coverage ? &*measurement_.coverage : nullptr;
}

std::span<const coverage::SourceFile> OpenCoverage::files() const {
  if (stored_) return stored_->files();
  if (model() != nullptr) return model()->files;
  return {};
}

Provenance OpenCoverage::provenance() const {
  Provenance all = stored_ ? stored_->provenance()
                           : provenance_of(measurement_, baseline_ ? &*baseline_ : nullptr);
  if (stored_fault_) all.diagnostics.push_back(*stored_fault_);
  std::ranges::copy(faults_of_choices_, std::back_inserter(all.diagnostics));
  return all;
}

Result<std::optional<std::string>> OpenCoverage::read_source(const std::string& path) const {
  if (const std::string* const text = stored_ ? stored_->text_of(path) : nullptr) return *text;
  const auto found = sources_.find(path);
  if (found == sources_.end() || found->second.size > kMostSourceBytes) return std::nullopt;
  Buffer buffer;
  return std::string(as_text(TRY(found->second.read_whole(buffer))));
}

std::optional<std::string> OpenCoverage::text_of(coverage::FileIndex file) const {
  const ReportedFile* const reported = report_.find(file);
  if (reported != nullptr && reported->source_status != SourceStatus::Used) return std::nullopt;
  return read_source(files()[file].path).value_or(std::nullopt);
}

Links OpenCoverage::links(std::string_view site) const {
  LentPrograms correlation;
  correlation.replace(programs_);
  Check check(
      {.are_several = profiles_.size() > 1, .wants_link = true, .record_source = &correlation});
  Findings together = measurement_.findings;
  together.add_all(report_.findings);
  check.add_programs({.programs = measurement_.programs,
                      .program_findings = measurement_.program_findings,
                      .account = measurement_.account,
                      .findings = std::move(together)});
  Buffer buffer;
  for (const LentFile& file : profiles_) {
    Result<Bytes> bytes = file.read_whole(buffer);
    bytes ? check.add(file.name, *bytes)
          : check.reject(file.name, file.size, std::move(bytes.error()));
  }
  check.conclude({});
  return check.links(site);
}

}  // namespace proflens
