#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/bytes/numbers.hpp"
#include "coverage/model.hpp"

// llvm-cov's totals. It scores each function alone, so they need not agree with its listing.
namespace proflens::coverage::llvm_cov {

struct Tally {
  uint64_t count = 0;
  uint64_t covered = 0;

  void add(bool is_covered, uint64_t amount = 1) {
    count += amount;
    covered += is_covered ? amount : 0;
  }
  uint64_t missed() const { return count - covered; }
  double percent() const { return fraction(covered, count) * 100; }
  bool operator==(const Tally&) const = default;
};

struct Summary {
  Tally regions;
  Tally functions;
  Tally instantiations;
  Tally lines;
  Tally branches;
  Tally conditions;

  Summary& operator+=(const Summary& other);
};

/// Says which functions count. An empty one takes them all.
using Choice = std::function<bool(const Function&)>;

Summary summarise(const Function& function);
Summary summarise(const Coverage& coverage, FileIndex file, const Choice& choice = {});

struct Instantiation {
  Position start;
  const Function* function;
};

/// Calls `visit` with the instantiations of each function whose body is in the file, from the top.
void for_each_group(const Coverage& coverage, FileIndex file,
                    const std::function<void(std::span<const Instantiation>)>& visit);

/// Those that llvm-cov lists under the file: it goes by their first file id.
std::vector<const Function*> functions_under(const Coverage& coverage, FileIndex file);

Tally conditions_of(const Decision& decision);

}  // namespace proflens::coverage::llvm_cov
