#pragma once

#include <ankerl/unordered_dense.h>

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics/findings.hpp"
#include "coverage/mapping/decoder.hpp"
#include "coverage/mapping/file_names.hpp"
#include "coverage/mapping/function_names.hpp"
#include "coverage/mapping/profile_index.hpp"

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
  };

  /// The profile must be a merger's, and outlive this.
  Join(const Profile& profile, const Options& options, const Threads& threads);

  /// How many of the image's records the profile has counts for.
  uint64_t matches_in(const program::Image& image, ByteSource& file) const;
  /// What is wrong with the program goes into `findings`, even after this call: they must last.
  void add(const program::Image& image, ByteSource& file, Findings& findings);
  /// The programs that are added from here on never ran, and may be left from an earlier build.
  /// They add nothing to the source files that the others have code in, and take none of their
  /// counts.
  void begin_idle_programs();
  /// Whether a name that the profile has with several hashes has each of them in some program.
  bool has_every_variant() const;
  /// Whether the profile has functions, and no program has one with any of their names.
  bool is_unrelated() const;
  Result<Coverage> finish() &&;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  /// What is known of a NameRef.
  struct Name {
    uint64_t ref = 0;
    /// The latest program that has it, and which of that one's records stands for it.
    uint32_t program = 0;
    uint32_t record = 0;
    /// The latest of `kept_` with this name.
    uint32_t kept = kNone;
    /// The unit and the hash of the latest record that needs no second look.
    std::pair<uint64_t, uint64_t> done_with;
  };
  /// Goes with the function that has the same index.
  struct Kept {
    std::span<FileIndex> files;
    uint64_t hash;
    uint32_t namesake;
  };
  struct Task {
    Record record;
    uint32_t name;
    std::span<FileIndex> files;
    Bytes rest;
    /// Null if the profile has no counts for it.
    const ProfileIndex::Entry* entry;
    bool is_mismatched;
  };
  /// Only all programs together can tell whether it is stale.
  struct Mismatch {
    Task task;
    Function function;
    Findings* findings;
  };

  uint32_t index_of(uint64_t name_ref, uint32_t guess);
  std::vector<std::pair<uint32_t, uint32_t>> choose_records(const Records& records);
  Result<std::vector<Task>> plan(const Records& records, Findings& findings);
  /// With a hash, another variant of the function does not count.
  bool is_kept(uint32_t name, std::span<const FileIndex> files,
               std::optional<uint64_t> hash = std::nullopt) const;
  void commit(const Task& task, OrFault<Decoded> decoded, Findings& findings);
  void keep(const Task& task, Function function);
  void judge(Mismatch& mismatch);
  Diagnostic about(Reason reason, const Record& record);

  ProfileIndex profile_;
  bool is_as_llvm_cov_;
  const Threads& threads_;
  FileNames file_names_;
  FunctionNames function_names_;
  Coverage coverage_;
  /// One for each thread, with the memory of the same index.
  std::vector<Decoder> decoders_;

  uint32_t programs_ = 0;
  ankerl::unordered_dense::map<uint64_t, uint32_t> name_by_ref_;
  std::vector<Name> names_;
  std::vector<Kept> kept_;
  std::vector<Mismatch> mismatches_;
  /// By record of the profile: whether some program has its name and hash.
  std::vector<bool> is_claimed_;
  /// What the programs that ran have, by file and by record of the profile. Empty until the idle
  /// begin.
  std::vector<bool> file_has_run_;
  std::vector<bool> record_has_run_;
};

}  // namespace proflens::coverage
