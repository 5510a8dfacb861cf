#pragma once

#include <span>
#include <string>

#include "instr/merge/merger.hpp"
#include "instr/model/format.hpp"

// What must hold for any bytes. Each of these aborts with a message if it does not.
namespace proflens::fuzz {

void require(bool condition, const char* property);

struct Outcome {
  Account account;
  /// Empty if the merge failed.
  std::string output;
};

Outcome merge_all(std::span<const Bytes> files, const MergeOptions& options);

/// A merge's output reads without an error, and converting it again changes no byte.
void require_stable(const std::string& output, const MergeOptions& options);

/// Whatever of this format reads, also writes and reads back with the same counters. Returns what
/// libFuzzer wants: -1 keeps a file of another format out of the corpus.
int read_and_write_back(Format format, Bytes file);

}  // namespace proflens::fuzz
