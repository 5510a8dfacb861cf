#include "instr/merge/program_cache.hpp"

#include <utility>

namespace proflens {

std::optional<ProgramCache::Hit> ProgramCache::find(const raw::Part& part) const {
  const auto [first, last] = programs_.equal_range(KnownProgram::fingerprint(part));
  for (auto candidate = first; candidate != last; ++candidate) {
    if (auto relocation = candidate->second->recognise(part))
      return Hit{candidate->second.get(), *std::move(relocation)};
  }
  return std::nullopt;
}

bool ProgramCache::accepts(const raw::Part& part) const {
  // Builds that differ in one function's hash share a fingerprint, and each costs later files a
  // comparison.
  constexpr size_t kMostWithOneFingerprint = 8;
  return programs_.count(KnownProgram::fingerprint(part)) < kMostWithOneFingerprint;
}

void ProgramCache::insert(const raw::Part& part, std::unique_ptr<KnownProgram> program) {
  bytes_ += program->kept_size();
  programs_.emplace(KnownProgram::fingerprint(part), std::move(program));
}

void ProgramCache::flush(RecordStore& store) {
  for (const auto& entry : programs_) entry.second->flush(store);
}

}  // namespace proflens
