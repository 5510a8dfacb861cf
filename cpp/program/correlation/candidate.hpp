#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "program/correlation/methods.hpp"

namespace proflens::program {

/// A fault of the program, said so that nobody takes it for one of the run.
Diagnostic blame_program(Diagnostic fault, const std::string& name);

/// A linked program or its debug file, which may have the records of some runs.
class Candidate {
 public:
  Candidate(std::string name, ByteSource& file, Image image)
      : name_(std::move(name)), file_(&file), image_(std::move(image)) {}

  const std::string& name() const { return name_; }
  const ByteSource& file() const { return *file_; }
  const std::string& build_id() const { return image_.build_id; }
  /// Apple's runtime does not record one.
  bool has_id_that_runs_record() const { return !build_id().empty() && image_.format != "Mach-O"; }

  /// Fails unless the run has the program's width, byte order and number of counters.
  Result<> check_fit(const raw::Part& run) const;
  Result<const raw::RecordSections*> records_for(const raw::Part& run, dwarf::Unzstd unzstd);

 private:
  struct Reading {
    std::unique_ptr<RecordTable> table;
    Result<const raw::RecordSections*> sections;
  };

  Result<> check_target(const raw::Part& run) const;
  Result<const raw::RecordSections*> read(const raw::Part& run, dwarf::Unzstd unzstd,
                                          RecordTable& table);

  std::string name_;
  ByteSource* file_;
  Image image_;
  /// By what of a run has a say in the records: its version, its counters' size, and its method.
  std::map<std::tuple<uint32_t, uint64_t, bool>, Reading> readings_;
};

}  // namespace proflens::program
