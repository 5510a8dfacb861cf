#include "coverage/mapping/join.hpp"

#include <algorithm>
#include <utility>

#include "base/diagnostics/wording.hpp"
#include "base/names/symbol_name.hpp"
#include "coverage/mapping/source_files.hpp"
#include "coverage/mapping/two_builds.hpp"
#include "coverage/reasons.hpp"

namespace proflens::coverage {
namespace {

/// Enough for a thread's turn, and few enough to stay in its cache until they are committed.
constexpr size_t kTasksAtOnce = 256;

std::string_view without_own_file(std::string_view name, std::string_view file) {
  const bool has_prefix = !file.empty() && name.size() > file.size() + 1 &&
                          name.starts_with(file) &&
                          (name[file.size()] == ':' || name[file.size()] == ';');
  return has_prefix ? name.substr(file.size() + 1) : name;
}

uint64_t names_digest_of(const program::Image& image, ByteSource& file) {
  const auto names = contents_of(image, file, program::kNames);
  return digest_of_names(names && !names->empty() ? names->front().bytes : Bytes());
}

}  // namespace

Join::Join(const Profile& profile, const Options& options, const Threads& threads)
    : profile_(profile),
      is_as_llvm_cov_(options.is_as_llvm_cov),
      compares_programs_(options.compares_programs),
      threads_(threads),
      file_names_(options.compilation_dir, options.real_path),
      function_names_(profile.names, threads),
      is_claimed_(profile.functions.size()) {
  coverage_.is_single_byte = profile.has(flags::kByteCoverage);
  // The last memory is for what this thread copies while the others decode.
  for (size_t thread = 0; thread <= threads.count(); ++thread)
    coverage_.memory.push_back(std::make_unique<std::pmr::monotonic_buffer_resource>());
  for (size_t thread = 0; thread < threads.count(); ++thread)
    decoders_.emplace_back(*coverage_.memory[thread], options.needs_decisions);
}

uint64_t Join::matches_in(const program::Image& image, ByteSource& file) const {
  const auto found = read_records(image, file);
  if (!found) return 0;
  return std::ranges::count_if(found->records, [this](const Record& record) {
    return profile_.find(record.name_ref, record.hash) != nullptr;
  });
}

Diagnostic Join::about(Reason reason, const Record& record) {
  const std::string_view name = function_names_.find(record.name_ref);
  return Diagnostic(reason)
      .at(kRegionsSection, {record.offset, record.mapping.size()})
      .in_function(name.empty() ? "" : function_label(name));
}

/// Programs that share objects have their names in the same order, so the guess is mostly right.
uint32_t Join::index_of(uint64_t name_ref, uint32_t guess) {
  if (guess < names_.size() && names_[guess].ref == name_ref) return guess;
  const auto [entry, is_new] =
      name_by_ref_.try_emplace(name_ref, static_cast<uint32_t>(names_.size()));
  if (is_new) names_.push_back({name_ref});
  return entry->second;
}

void Join::look_up_names(size_t first) {
  constexpr size_t kLookAhead = 16;
  for (size_t index = first; index < names_.size(); ++index) {
    if (index + kLookAhead < names_.size())
      profile_.profile().names.prefetch(names_[index + kLookAhead].ref);
    names_[index].entries = profile_.entries_named(names_[index].ref);
  }
}

/// For each name, in the order of the program: its index, and that of its first real record.
std::vector<std::pair<uint32_t, uint32_t>> Join::choose_records(const Records& records) {
  std::vector<std::pair<uint32_t, uint32_t>> chosen;
  chosen.reserve(records.records.size());
  names_.reserve(records.records.size());
  name_by_ref_.reserve(records.records.size());
  const auto program = static_cast<uint32_t>(programs_.size());
  for (uint32_t index = 0; const Record& record : records.records) {
    const uint32_t number = index_of(record.name_ref, chosen.empty() ? 0 : chosen.back().first + 1);
    Name& name = names_[number];
    if (name.program != program) {
      name.program = program;
      name.record = static_cast<uint32_t>(chosen.size());
      chosen.emplace_back(number, index);
    } else if (!is_placeholder(record.hash, record.mapping)) {
      uint32_t& first = chosen[name.record].second;
      const Record& earlier = records.records[first];
      if (is_placeholder(earlier.hash, earlier.mapping)) first = index;
    }
    ++index;
  }
  return chosen;
}

bool Join::has_regions_of(uint32_t kept, const Record& record) const {
  return is_as_llvm_cov_ || as_text(record.mapping).ends_with(as_text(kept_[kept].regions));
}

bool Join::is_first_file(uint32_t name, FileIndex file) const {
  return names_[name].kept == kNotKept || kept_[names_[name].kept].files[0] == file;
}

uint32_t Join::latest_kept(uint32_t name, FileIndex file) const {
  if (is_first_file(name, file)) return names_[name].kept;
  const auto found = kept_in_other_files_.find({name, file});
  return found != kept_in_other_files_.end() ? found->second : kNotKept;
}

uint32_t Join::find_kept(uint32_t name, std::span<const FileIndex> files,
                         const Record* variant) const {
  for (uint32_t index = latest_kept(name, files[0]); index != kNotKept;
       index = kept_[index].namesake) {
    const Kept& kept = kept_[index];
    if (std::ranges::equal(kept.files, files) &&
        (variant == nullptr || (kept.hash == variant->hash && has_regions_of(index, *variant))))
      return index;
  }
  return kNotKept;
}

Result<std::vector<Join::Task>> Join::plan(const Records& records, Findings& findings) {
  std::vector<std::span<const FileIndex>> files_of_unit;
  files_of_unit.reserve(records.units.size());
  for (const Unit& unit : records.units) files_of_unit.push_back(TRY(file_names_.of(unit)));

  const size_t known_names = names_.size();
  const auto chosen = choose_records(records);
  look_up_names(known_names);
  std::vector<Task> tasks;
  tasks.reserve(chosen.size());
  uint64_t doubtful = 0;
  std::vector<FileIndex> files;
  for (const auto& [name, index] : chosen) {
    const Record& record = records.records[index];
    const std::pair identity(record.unit == kNoUnit ? 0 : records.units[record.unit].key,
                             record.hash);
    if (const uint32_t kept = names_[name].repeated;
        kept != kNotKept && names_[name].done_with == identity && has_regions_of(kept, record)) {
      programs_.back().add(kept);
      continue;
    }
    const auto rest = record.unit == kNoUnit
                          ? fault("the program lacks its list of file names")
                          : read_file_ids(record.mapping, files_of_unit[record.unit], files);
    if (!rest) {
      findings.add(about(CoverageReason::RecordSkipped, record).with("detail", rest.error()));
      continue;
    }
    const bool is_real = !is_placeholder(record.hash, record.mapping);
    auto entries = names_[name].entries;
    const auto* entry = ProfileIndex::with_hash(entries, record.hash);
    if (entry != nullptr) {
      const size_t place = entry - profile_.profile().functions.data();
      is_claimed_[place] = true;
      if (place < record_has_run_.size() && record_has_run_[place] && is_real) {
        entry = nullptr;
        entries = {};
      }
    }
    if (files.empty()) continue;
    // One source can be compiled in two ways, and both can run.
    const bool may_be_variant = entry != nullptr && !is_as_llvm_cov_ && is_real;
    if (const uint32_t kept = find_kept(name, files, may_be_variant ? &record : nullptr);
        kept != kNotKept) {
      names_[name].repeated = kept;
      names_[name].done_with = identity;
      programs_.back().add(kept);
      continue;
    }
    if (files[0] < file_has_run_.size() && file_has_run_[files[0]]) {
      doubtful += is_real ? 1 : 0;
      continue;
    }
    // It would hide the real record, which another program has.
    if (!is_real &&
        (entry == nullptr ? !entries.empty() : profile_.profile().counters_of(*entry)[0] > 0))
      continue;
    tasks.push_back({&record,
                     copy_into<FileIndex>(*coverage_.memory.back(), files),
                     *rest,
                     entry,
                     {},
                     name,
                     entry == nullptr && !entries.empty(),
                     !is_real});
  }
  if (doubtful > 0)
    findings.add(Diagnostic(CoverageReason::IdleProgram).with("functions", doubtful));
  return tasks;
}

void Join::add(std::string name, const program::Image& image, ByteSource& file,
               Findings& findings) {
  auto records = read_records(image, file);
  if (!records) return findings.add(std::move(records.error()));
  programs_.push_back(
      {std::move(name), image.build_id, compares_programs_ ? names_digest_of(image, file) : 0});
  function_names_.begin_program(image, file, *records, findings);
  auto tasks = plan(*records, findings);
  if (!tasks) return findings.add(std::move(tasks.error()));
  // Here, since finding a name can need the threads.
  const Profile& profile = profile_.profile();
  for (Task& task : *tasks) {
    task.name_text = task.entry != nullptr ? profile.name_of(*task.entry)
                                           : function_names_.find(task.record->name_ref);
  }
  kept_.reserve(tasks->size());
  coverage_.functions.reserve(tasks->size());

  const auto batch = [&](size_t number) {
    const size_t first = number * kTasksAtOnce;
    return std::span(*tasks).subspan(first, std::min(kTasksAtOnce, tasks->size() - first));
  };
  std::vector<std::vector<OrFault<Decoded>>> results(decoders_.size());
  const auto decode = [&](size_t number, size_t thread) {
    results[thread].clear();
    for (const Task& task : batch(number)) {
      Counts counts;
      if (task.entry != nullptr) {
        counts.counters = profile.counters_of(*task.entry);
        counts.bitmap = profile.bitmap_of(*task.entry);
      }
      results[thread].push_back(decoders_[thread].decode(task.rest, task.files.size(), counts));
    }
  };
  const auto commit_all = [&](size_t number, size_t thread) {
    for (size_t index = 0; const Task& task : batch(number))
      commit(task, std::move(results[thread][index++]), findings);
  };
  threads_.for_functions(tasks->size())
      .share((tasks->size() + kTasksAtOnce - 1) / kTasksAtOnce, decode, commit_all);
}

void Join::commit(Task task, OrFault<Decoded> decoded, Findings& findings) {
  std::string_view name = task.name_text;
  // With correlation by debug info, only a profile brings the name. The lines count all the same.
  const std::string stand_in = name.empty() ? hex_word(task.record->name_ref) : "";
  if (name.empty()) name = stand_in;
  if (!decoded) {
    return findings.add(
        about(CoverageReason::RecordSkipped, *task.record).with("detail", decoded.error()));
  }
  if (decoded->lacks_counter) {
    return findings.add(about(CoverageReason::StaleCounters, *task.record)
                            .with("counters", uint64_t{task.entry->counter_count}));
  }
  if (decoded->negatives > 0) {
    findings.add(
        about(CoverageReason::NegativeCount, *task.record)
            .with("regions", uint64_t{decoded->negatives})
            .with("source_line", uint64_t{decoded->first_negative_line})
            .with_private("source", file_names_.path(task.files[decoded->first_negative_file])));
  }
  Function& function = decoded->function;
  const auto own_name = without_own_file(name, file_names_.path(task.files[0]));
  const auto copy = copy_into<char>(*coverage_.memory.back(), own_name);
  function.name = {copy.data(), copy.size()};
  function.files = task.files;
  task.rest = compares_programs_ ? copy_into<uint8_t>(kept_mappings_, task.rest) : Bytes();
  if (task.is_mismatched) {
    mismatches_.push_back(
        {task, *task.record, std::move(function), &findings, programs_.size() - 1});
  } else {
    keep(task, task.record->hash, std::move(function), programs_.back());
  }
}

void Join::keep(const Task& task, uint64_t hash, Function function, Holder& program) {
  const auto index = static_cast<uint32_t>(kept_.size());
  const FileIndex file = task.files[0];
  kept_.push_back(
      {task.files, task.rest, task.entry, hash, latest_kept(task.name, file), task.is_placeholder});
  (is_first_file(task.name, file) ? names_[task.name].kept
                                  : kept_in_other_files_[{task.name, file}]) = index;
  program.add(index);
  coverage_.functions.push_back(std::move(function));
}

void Join::begin_idle_programs() {
  record_has_run_ = is_claimed_;
  file_has_run_.assign(file_names_.size(), false);
  for (const Function& function : coverage_.functions) file_has_run_[function.main_file()] = true;
}

bool Join::has_every_variant() const {
  const auto& entries = profile_.profile().functions;
  for (size_t index = 1; index < entries.size(); ++index) {
    if (entries[index].name == entries[index - 1].name &&
        !(is_claimed_[index] && is_claimed_[index - 1]))
      return false;
  }
  return true;
}

bool Join::is_unrelated() const {
  return !is_claimed_.empty() && !names_.empty() &&
         std::ranges::all_of(names_, [](const Name& name) { return name.entries.empty(); });
}

/// It is stale if the profile has counts under its name that belong to no program. Otherwise
/// those are a namesake's.
void Join::judge(Mismatch& mismatch) {
  const auto& [task, record, function, findings, program] = mismatch;
  if (const uint32_t kept = find_kept(task.name, task.files); kept != kNotKept)
    return programs_[program].add(kept);
  for (const auto& entry : profile_.entries_named(record.name_ref)) {
    if (is_claimed_[&entry - profile_.profile().functions.data()]) continue;
    return findings->add(about(CoverageReason::StaleHash, record)
                             .with("hash", Hex{record.hash})
                             .with("profile_hash", Hex{entry.hash}));
  }
  if (!is_as_llvm_cov_) keep(task, record.hash, std::move(mismatch.function), programs_[program]);
}

Result<> Join::tell_programs_apart(const Reread& reread, Findings& findings) {
  std::vector<Function>& functions = coverage_.functions;
  if (!is_as_llvm_cov_) TRY(check_for_two_builds(functions, kept_, programs_, file_names_));
  if (!reread) return {};
  SharedRecords shared(functions, kept_, programs_, file_names_, !is_as_llvm_cov_);
  TRY(shared.divide(profile_.profile(), reread, decoders_.front()));
  if (auto doubt = shared.doubt()) findings.add(*std::move(doubt));
  std::erase_if(functions, [&](const Function& function) {
    return kept_[&function - functions.data()].is_left_out;
  });
  std::erase_if(kept_, [](const Kept& kept) { return kept.is_left_out; });
  return {};
}

Result<Coverage> Join::finish(const Reread& reread, Findings& findings) && {
  for (Mismatch& mismatch : mismatches_) judge(mismatch);
  if (compares_programs_) TRY(tell_programs_apart(reread, findings));
  std::vector<std::span<FileIndex>> files(kept_.size());
  std::ranges::transform(kept_, files.begin(), &Kept::files);
  TRY(list_source_files(file_names_, files, coverage_));
  return std::move(coverage_);
}

}  // namespace proflens::coverage
