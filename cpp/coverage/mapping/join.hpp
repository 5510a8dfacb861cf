#pragma once

#include <ankerl/unordered_dense.h>

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics/findings.hpp"
#include "coverage/mapping/decoder.hpp"
#include "coverage/mapping/file_names.hpp"
#include "coverage/mapping/function_names.hpp"
#include "coverage/mapping/kept.hpp"
#include "coverage/mapping/shared_records.hpp"

namespace proflens::coverage {

/// Gives the mappings of programs the counts of one profile. A function that several programs
/// have is decoded once, from the first.
class Join {
 public:
  struct Options {
    std::optional<std::string> compilation_dir;
    /// Whether only the first of a function's variants counts, and none that never ran while a
    /// namesake did, as a test's `main` may.
    bool is_as_llvm_cov = false;
    bool needs_decisions = true;
    RealPath real_path;
    /// Whether mappings are kept, to tell apart what several programs have under one name and hash.
    bool compares_programs = false;
  };

  /// The profile must be a merger's, and outlive this.
  Join(const Profile& profile, const Options& options, const Threads& threads);

  /// How many of the image's records the profile has counts for.
  uint64_t matches_in(const program::Image& image, ByteSource& file) const;
  /// What is wrong with the program goes into `findings`, even after this call: they must last.
  void add(std::string name, const program::Image& image, ByteSource& file, Findings& findings);
  /// The programs that are added from here on never ran, and may be left from an earlier build.
  /// They add nothing to the source files that the others have code in, and take none of their
  /// counts.
  void begin_idle_programs();
  /// Whether a name that the profile has with several hashes has each of them in some program.
  bool has_every_variant() const;
  /// Whether the profile has functions, and no program has one with any of their names.
  bool is_unrelated() const;
  /// Without `reread`, functions that share a record of the profile each get all its counts.
  Result<Coverage> finish(const Reread& reread, Findings& findings) &&;

 private:
  /// What is known of a NameRef.
  struct Name {
    uint64_t ref = 0;
    std::span<const ProfileIndex::Entry> entries;
    /// The latest program that has it, and which of that one's records stands for it.
    uint32_t program = 0;
    uint32_t record = 0;
    /// The latest of `kept_` with this name, in the first file that had it.
    uint32_t kept = kNotKept;
    /// The latest record that was found to be kept already: as which, and its unit and hash.
    uint32_t repeated = kNotKept;
    std::pair<uint64_t, uint64_t> done_with;
  };
  struct Task {
    const Record* record;
    std::span<FileIndex> files;
    Bytes rest;
    /// Null if the profile has no counts for it.
    const ProfileIndex::Entry* entry;
    /// Empty if neither the profile nor the program has it.
    std::string_view name_text;
    uint32_t name;
    bool is_mismatched;
    bool is_placeholder;
  };
  /// Only all programs together can tell whether it is stale.
  struct Mismatch {
    /// It outlives its program's records, so it has a copy of its own.
    Task task;
    Record record;
    Function function;
    Findings* findings;
    size_t program;
  };

  uint32_t index_of(uint64_t name_ref, uint32_t guess);
  void look_up_names(size_t first);
  std::vector<std::pair<uint32_t, uint32_t>> choose_records(const Records& records);
  Result<std::vector<Task>> plan(const Records& records, Findings& findings);
  bool is_first_file(uint32_t name, FileIndex file) const;
  uint32_t latest_kept(uint32_t name, FileIndex file) const;
  /// Given a record, another variant of the function does not count.
  uint32_t find_kept(uint32_t name, std::span<const FileIndex> files,
                     const Record* variant = nullptr) const;
  bool has_regions_of(uint32_t kept, const Record& record) const;
  void commit(Task task, OrFault<Decoded> decoded, Findings& findings);
  void keep(const Task& task, uint64_t hash, Function function, Holder& program);
  void judge(Mismatch& mismatch);
  Result<> tell_programs_apart(const Reread& reread, Findings& findings);
  Diagnostic about(Reason reason, const Record& record);

  ProfileIndex profile_;
  bool is_as_llvm_cov_;
  bool compares_programs_;
  const Threads& threads_;
  FileNames file_names_;
  FunctionNames function_names_;
  Coverage coverage_;
  /// One for each thread, with the memory of the same index.
  std::vector<Decoder> decoders_;

  std::vector<Holder> programs_;
  std::pmr::monotonic_buffer_resource kept_mappings_;
  ankerl::unordered_dense::map<uint64_t, uint32_t> name_by_ref_;
  std::vector<Name> names_;
  std::vector<Kept> kept_;
  /// The latest by name and file, for a name such as `main` that many files have.
  std::map<std::pair<uint32_t, FileIndex>, uint32_t> kept_in_other_files_;
  std::vector<Mismatch> mismatches_;
  /// By record of the profile: whether some program has its name and hash.
  std::vector<bool> is_claimed_;
  /// What the programs that ran have, by file and by record of the profile. Empty until the idle
  /// begin.
  std::vector<bool> file_has_run_;
  std::vector<bool> record_has_run_;
};

}  // namespace proflens::coverage
