#include "instr/merge/accumulator.hpp"

#include <span>
#include <utility>

namespace proflens {
namespace {

std::vector<RecordId> records_of(std::span<const KnownProgram* const> programs) {
  std::vector<RecordId> records;
  for (const KnownProgram* program : programs)
    records.insert(records.end(), program->records().begin(), program->records().end());
  return records;
}

}  // namespace

void Accumulator::add_raw(std::vector<CheckedPart> parts, InputId input, uint64_t weight,
                          bool cache_programs) {
  Programs programs;
  programs.reserve(parts.size());
  bool are_cached = true;
  for (CheckedPart& part : parts) {
    programs.push_back(part.program);
    if (part.new_program) {
      are_cached &= add_first_run(part, weight, cache_programs);
    } else {
      part.program->add_further(part.run, weight, store_);
      ++recognised_runs_;
    }
  }
  note_input(input, std::move(programs), are_cached);
}

bool Accumulator::add_first_run(CheckedPart& part, uint64_t weight, bool cache_program) {
  const bool is_cached = cache_program && cache_.accepts(part.run.part);
  part.program->add_first(part.run, weight, is_cached, store_);
  if (is_cached) {
    cache_.insert(part.run.part, std::move(part.new_program));
  } else {
    part.program->flush(store_);
  }
  return is_cached;
}

void Accumulator::note_input(InputId input, Programs programs, bool are_cached) {
  const auto alike = alike_files_.find(programs);
  if (alike != alike_files_.end() && alike->second.first_input < input) {
    ++alike->second.uncounted_inputs;
    return;
  }
  for (const KnownProgram* known : programs) {
    const raw::Program& program = known->program();
    vtable_names_.insert(program.vtable_names.begin(), program.vtable_names.end());
    for (size_t unit = 0; unit < program.unit_starts.size(); ++unit)
      store_.units().add(program.of_unit<RecordId>(known->records(), unit), known->version(),
                         input);
  }
  store_.note_input(input, records_of(programs));
  if (are_cached) alike_files_[std::move(programs)].first_input = input;
}

void Accumulator::add_profile(const Profile& profile, InputId input, uint64_t weight) {
  store_.add_profile(profile, input, weight);
  for (const NameId name : profile.vtable_names)
    vtable_names_.insert(names().find(profile.names.ref(name)));
}

void Accumulator::absorb(Accumulator& other) {
  other.flush_cache();
  store_.absorb(other.store_);
  traces_.absorb(other.traces_);
  for (const NameId name : other.vtable_names_)
    vtable_names_.insert(names().find(other.names().ref(name)));
}

void Accumulator::respell(const Respelling& respelling) {
  if (respelling.empty()) return;
  const RecordStore store = std::exchange(store_, {});
  store_.absorb(store, respelling);
  traces_.absorb(std::exchange(traces_, TracePool(options_)), respelling);
  for (const NameId name : std::exchange(vtable_names_, {}))
    vtable_names_.insert(names().find(respelt(respelling, names().ref(name))));
}

void Accumulator::flush_cache() {
  cache_.flush(store_);
  for (const auto& [programs, files] : alike_files_) {
    if (files.uncounted_inputs > 0)
      store_.count_inputs(records_of(programs), files.uncounted_inputs);
  }
  alike_files_.clear();
  cache_ = {};
}

void Accumulator::flush_cache_if_full() {
  if (cache_.size_in_bytes() > options_.program_cache_bytes) flush_cache();
}

}  // namespace proflens
