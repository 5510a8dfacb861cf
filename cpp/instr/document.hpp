#pragma once

#include <optional>

#include "instr/byte_map/byte_map.hpp"
#include "instr/doctor/examination.hpp"
#include "instr/explore/function_table.hpp"

namespace proflens {

/// An open profile, whatever state it is in. Each analysis is made when it is first asked for.
class ProfileDocument {
 public:
  ProfileDocument(std::string_view name, Buffer bytes, const ExamineOptions& options);
  ProfileDocument(const ProfileDocument&) = delete;
  ProfileDocument& operator=(const ProfileDocument&) = delete;

  const Examination& file() const { return file_; }
  const ByteMap& byte_map();

  // These need a file that has a profile.
  const Profile& profile() const { return *file_.profile; }
  Explorer& explorer() { return *explorer_; }
  FunctionTable& functions() { return *functions_; }

 private:
  Buffer bytes_;
  Examination file_;
  std::optional<ByteMap> byte_map_;
  std::optional<Explorer> explorer_;
  std::optional<FunctionTable> functions_;
};

}  // namespace proflens
