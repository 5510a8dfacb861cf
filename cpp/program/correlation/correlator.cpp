#include "program/correlation/correlator.hpp"

#include <deque>
#include <set>
#include <utility>

#include "program/correlation/candidate.hpp"
#include "program/correlation/reasons.hpp"

namespace proflens::program {

using Records = Result<const raw::RecordSections*>;

struct Correlator::Programs {
  Programs(std::span<const File> files, dwarf::Unzstd decompressor) : unzstd(decompressor) {
    for (const File& file : files) add(file);
  }

  void add(const File& file) {
    auto images = read_images(*file.source);
    if (images)
      std::erase_if(*images, [](const Image& image) { return !image.is_linked || image.is_apart; });
    if (!images || images->empty()) {
      if (!file.is_named || unusable) return;
      unusable = blame_program(
          images ? Diagnostic(CorrelationReason::NoRecords).with("what", "linked code")
                 : std::move(images.error()),
          file.name);
      return;
    }
    for (Image& image : *images) {
      Candidate& candidate = all.emplace_back(file.name, *file.source, std::move(image));
      by_id.emplace(candidate.build_id(), &candidate);
      if (file.is_named) named.push_back(&candidate);
    }
  }

  /// A stripped program says least, since its debug file may be among the others.
  static void keep_best(std::optional<Diagnostic>& best, Diagnostic fault) {
    const auto rank = [](const Diagnostic& one) {
      return one.reason == CorrelationReason::OtherCounters ? 0
             : one.reason == CorrelationReason::NoRecords   ? 1
                                                            : 2;
    };
    if (!best || rank(fault) > rank(*best)) best = std::move(fault);
  }

  /// Null if no program has one of the ids.
  Records find_by_id(const raw::Part& run, std::span<const std::string> ids) {
    std::optional<Diagnostic> fault;
    for (const std::string& id : ids) {
      for (auto [match, end] = by_id.equal_range(id); match != end; ++match) {
        Records records = match->second->records_for(run, unzstd);
        if (records) {
          used.insert(&match->second->file());
          return records;
        }
        keep_best(fault, std::move(records.error()));
      }
    }
    return fault ? Records(fail(*std::move(fault))) : nullptr;
  }

  /// Among the named programs that no build id rules out. Null if there are none.
  Records find_by_fit(const raw::Part& run, bool has_id) {
    std::optional<Diagnostic> fault;
    const Candidate* chosen = nullptr;
    const raw::RecordSections* found = nullptr;
    for (Candidate* candidate : named) {
      if (has_id && candidate->has_id_that_runs_record()) continue;
      Result<> fit = candidate->check_fit(run);
      Records records = fit ? candidate->records_for(run, unzstd) : fail(std::move(fit.error()));
      if (!records) {
        keep_best(fault, std::move(records.error()));
      } else if (chosen == nullptr) {
        chosen = candidate;
        found = *records;
      } else if (as_text(found->file) != as_text((*records)->file)) {
        return fail(Diagnostic(CorrelationReason::SeveralFit)
                        .with_private("program", chosen->name())
                        .with_private("other_program", candidate->name()));
      }
    }
    if (chosen == nullptr) return fault ? Records(fail(*std::move(fault))) : nullptr;
    used.insert(&chosen->file());
    return found;
  }

  dwarf::Unzstd unzstd;
  std::deque<Candidate> all;
  std::multimap<std::string, Candidate*> by_id;
  std::vector<Candidate*> named;
  /// What is wrong with the first named file that is no linked program.
  std::optional<Diagnostic> unusable;
  std::set<const ByteSource*> used;
};

Correlator::Correlator(dwarf::Unzstd unzstd) : unzstd_(unzstd) {}
Correlator::~Correlator() = default;

void Correlator::add(std::string name, ByteSource& file) {
  files_.push_back({std::move(name), &file, false});
}

void Correlator::add_named(std::string name, ByteSource& file) {
  files_.push_back({std::move(name), &file, true});
}

Records Correlator::records_for(const raw::Part& part,
                                std::span<const std::string> binary_ids) const {
  const std::scoped_lock alone(lock_);
  if (programs_ == nullptr) programs_ = std::make_unique<Programs>(files_, unzstd_);
  if (const auto* records = TRY(programs_->find_by_id(part, binary_ids))) return records;
  if (const auto* records = TRY(programs_->find_by_fit(part, !binary_ids.empty()))) return records;
  if (programs_->unusable) return fail(Diagnostic(*programs_->unusable));
  if (programs_->named.empty()) return nullptr;
  const Candidate& other = *programs_->named.front();
  return fail(Diagnostic(CorrelationReason::OtherBuildId)
                  .with_private("build_id", to_hex(as_bytes(excerpt(binary_ids.front()))))
                  .with_private("program", other.name())
                  .with_private("program_id", to_hex(as_bytes(excerpt(other.build_id())))));
}

bool Correlator::was_asked() const {
  const std::scoped_lock alone(lock_);
  return programs_ != nullptr;
}

bool Correlator::has_used(const ByteSource& file) const {
  const std::scoped_lock alone(lock_);
  return programs_ != nullptr && programs_->used.contains(&file);
}

}  // namespace proflens::program
