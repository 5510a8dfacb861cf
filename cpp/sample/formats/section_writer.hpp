#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "sample/model/name_order.hpp"

namespace proflens::sample {

/// Encodes the parts that the binary and the extbinary encoding are made of.
class SectionWriter {
 public:
  /// Both must outlive it.
  SectionWriter(const Profile& profile, const NameOrder& order)
      : profile_(profile), order_(order) {}

  std::string summary() const;
  /// `flags` are those of an extbinary name table.
  std::string names(uint64_t flags) const;
  /// The table of these functions' contexts.
  std::string contexts(std::span<const Function* const> functions) const;
  std::string symbols() const;

  /// `index` is what the function goes by: its place among the names, or among the contexts.
  void append_function(const Function& function, uint64_t index, std::string& bytes) const;
  void append_metadata(const Body& body, uint64_t flags, bool with_callees,
                       std::string& bytes) const;

 private:
  void append_body(const Body& body, std::string& bytes) const;
  void append_types(const Body& body, std::string& bytes) const;
  void append_named_counts(std::span<const Entry> entries, std::string& bytes) const;

  const Profile& profile_;
  const NameOrder& order_;
};

}  // namespace proflens::sample
