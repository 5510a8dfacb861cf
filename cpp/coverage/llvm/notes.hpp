#pragma once

#include "coverage/llvm/listing.hpp"

// What a listing says of a branch and of a decision. `margin` begins each line.
namespace proflens::coverage::llvm_cov {

/// As a line or a branch shows it.
std::string shown_count(const SourceListing& listing, uint64_t count);

void write_branch(const SourceListing& listing, const Branch& branch, std::string_view margin,
                  Sink& out);
void write_decision(const Style& style, const Decision& decision, std::string_view margin,
                    Sink& out);

}  // namespace proflens::coverage::llvm_cov
