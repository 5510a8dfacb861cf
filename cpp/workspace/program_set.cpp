#include "workspace/program_set.hpp"

#include <algorithm>
#include <utility>

#include "coverage/mapping/records.hpp"
#include "coverage/reasons.hpp"

namespace proflens {
namespace {

using program::Image;

constexpr uint64_t kSmallestProgram = 4096;

/// A Mach-O program has an id, but its runs do not record it.
bool has_recorded_id(const Image& image) {
  return !image.build_id.empty() && image.format != "Mach-O";
}

/// A separate debug file has the mapping, but none of what is loaded, and so no names.
bool is_debug_file(const Image& image) {
  return std::ranges::any_of(image.sections, [](const program::Section& section) {
    return program::purpose_of(section.name) == program::kNames && section.range.length == 0 &&
           section.loaded_size > 0;
  });
}

}  // namespace

bool ProgramSet::Program::has_mapping() const {
  return std::ranges::any_of(images, [](const Image& image) {
    return coverage::has_mapping(image) && !is_debug_file(image);
  });
}

bool ProgramSet::Program::is_instrumented() const {
  return std::ranges::any_of(images, &Image::is_instrumented) || has_mapping();
}

bool ProgramSet::Program::has_build_id() const {
  return std::ranges::any_of(images, has_recorded_id);
}

bool ProgramSet::add(std::string name, bool is_found, Open open) {
  const auto file = open();
  Program program{std::move(name), file->size(), is_found, std::move(open)};
  if (auto images = program::read_images(*file)) {
    program.images = *std::move(images);
  } else {
    program.findings.add(std::move(images.error()));
    (is_found ? unreadable_ : programs_).push_back(std::move(program));
    return false;
  }
  const bool is_linked = std::ranges::any_of(program.images, &Image::is_linked);
  if (is_found && !(is_linked && program.is_instrumented())) {
    set_aside_.push_back({std::move(program.name), program.size});
    return false;
  }
  has_objects_ |= !is_linked;
  programs_.push_back(std::move(program));
  index_build_ids(programs_.size() - 1);
  return true;
}

void ProgramSet::index_build_ids(size_t program) {
  for (const Image& image : programs_[program].images) {
    if (has_recorded_id(image)) by_build_id_.emplace(image.build_id, program);
  }
}

std::optional<Diagnostic> ProgramSet::why_partly_foreign(const InputAccount& input) const {
  if (input.outcome->info.format == Format::Raw || by_build_id_.empty() || has_objects_)
    return std::nullopt;
  for (const std::string& id : input.outcome->metadata.binary_ids) {
    if (by_build_id_.contains(id)) continue;
    return Diagnostic(CoverageReason::PartlyForeign)
        .with_private("file", input.name)
        .with_private("binary_id", to_hex(as_bytes(excerpt(id))));
  }
  return std::nullopt;
}

std::optional<Diagnostic> ProgramSet::why_foreign(std::span<const std::string> binary_ids) const {
  const auto is_known = [this](const std::string& id) { return by_build_id_.contains(id); };
  if (binary_ids.empty() || by_build_id_.empty() || has_objects_ ||
      std::ranges::any_of(binary_ids, is_known))
    return std::nullopt;
  return Diagnostic(CoverageReason::WrongProgram)
      .with_private("binary_id", to_hex(as_bytes(excerpt(binary_ids.front()))));
}

void ProgramSet::attribute(const InputAccounts& inputs) {
  for (const InputAccount& input : inputs) {
    for (const std::string& id : input.outcome->metadata.binary_ids) {
      for (auto [next, end] = by_build_id_.equal_range(id); next != end; ++next) {
        std::vector<std::string>& runs = programs_[next->second].runs;
        if (runs.empty() || runs.back() != input.name) runs.push_back(input.name);
      }
    }
  }
}

bool ProgramSet::has_mapped_twin(const Program& program) const {
  return std::ranges::any_of(program.images, [this](const Image& image) {
    const auto [first, end] = by_build_id_.equal_range(image.build_id);
    return std::any_of(first, end,
                       [this](const auto& entry) { return programs_[entry.second].has_mapping(); });
  });
}

void ProgramSet::sort_out_unmapped(std::optional<Severity> severity) {
  const bool has_any_mapping = std::ranges::any_of(programs_, &Program::has_mapping);
  std::vector<bool> is_useless(programs_.size());
  for (size_t index = 0; index < programs_.size(); ++index) {
    Program& program = programs_[index];
    if (program.has_mapping() || program.findings.reaches(Severity::Error)) continue;
    if (!program.is_instrumented()) {
      program.findings.add(Diagnostic(CoverageReason::NotInstrumented));
    } else if (has_mapped_twin(program) ||
               (program.is_found && has_any_mapping && program.runs.empty())) {
      is_useless[index] = true;
    } else if (severity) {
      Diagnostic missing(CoverageReason::MappingMissing);
      // Front-end counters without a mapping also serve for optimisation.
      missing.severity =
          *severity == Severity::Warning && program.is_found ? Severity::Note : *severity;
      program.findings.add(std::move(missing));
    }
  }
  by_build_id_.clear();
  for (size_t index = 0; Program& program : std::exchange(programs_, {})) {
    if (is_useless[index++]) {
      set_aside_.push_back({std::move(program.name), program.size});
    } else {
      programs_.push_back(std::move(program));
      index_build_ids(programs_.size() - 1);
    }
  }
}

void ProgramSet::sort_out_unreadable(const InputAccounts& inputs) {
  const bool lacks_program =
      programs_.empty() || std::ranges::any_of(inputs, [](const InputAccount& input) {
        return input.outcome->findings.has(Code::WrongProgram);
      });
  const bool may_lack_program = std::ranges::any_of(inputs, [](const InputAccount& input) {
    return input.outcome->went_in() && input.outcome->metadata.binary_ids.empty();
  });
  for (Program& program : std::exchange(unreadable_, {})) {
    // A small file can begin like a program by chance.
    const bool is_cut = program.findings.has(Code::Truncated) && program.size >= kSmallestProgram;
    if (lacks_program || (is_cut && may_lack_program)) {
      programs_.push_back(std::move(program));
    } else {
      set_aside_.push_back({std::move(program.name), program.size});
    }
  }
}

}  // namespace proflens
