#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "instr/formats/raw/record_source.hpp"
#include "program/dwarf/sections.hpp"

namespace proflens::program {

/// Finds the records of runs that hold only counters, in the programs that wrote them. No file is
/// touched until there is such a run, and a program's records are read once.
///
/// Add all files before the first run. They must outlast this, and nothing else may read them while
/// a thread asks for records.
class Correlator : public raw::RecordSource {
 public:
  /// Without `unzstd`, debug info that needs it is refused.
  explicit Correlator(dwarf::Unzstd unzstd = nullptr);
  ~Correlator() override;

  /// A file that was found among the inputs. It serves only the runs that have its build id, and
  /// need not be a program at all.
  void add(std::string name, ByteSource& file);
  /// A program that the user named. It also serves a run with as many counters, if either of the
  /// two has no build id. A run that no program fits is then of the wrong program.
  void add_named(std::string name, ByteSource& file);

  Result<const raw::RecordSections*> records_for(
      const raw::Part& part, std::span<const std::string> binary_ids) const override;

  /// Whether any run had only counters.
  bool was_asked() const;
  /// Whether this file gave a run its records.
  bool has_used(const ByteSource& file) const;

 private:
  struct File {
    std::string name;
    ByteSource* source;
    bool is_named;
  };
  struct Programs;

  dwarf::Unzstd unzstd_;
  std::vector<File> files_;
  mutable std::mutex lock_;
  /// What the files turned out to be, from the first request on.
  mutable std::unique_ptr<Programs> programs_;
};

}  // namespace proflens::program
