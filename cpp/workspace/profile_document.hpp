#pragma once

#include <optional>
#include <string_view>

#include "base/bytes/buffer.hpp"
#include "heap/report/explorer.hpp"
#include "instr/explore/explorer.hpp"
#include "instr/explore/function_table.hpp"
#include "sample/report/explorer.hpp"
#include "workspace/inspection.hpp"

namespace proflens {

/// An open profile, whatever its kind and its state. Each analysis is made when it is first asked
/// for.
class ProfileDocument {
 public:
  ProfileDocument(std::string_view name, Buffer bytes, const ExamineOptions& options);
  ProfileDocument(const ProfileDocument&) = delete;
  ProfileDocument& operator=(const ProfileDocument&) = delete;

  const Inspection& file() const { return file_; }
  const ByteMap& byte_map();

  // These need a file that has a profile of counters.
  const Profile& profile() const { return *file_.profile; }
  Explorer& explorer() { return *explorer_; }
  FunctionTable& functions() { return *functions_; }

  // Each is null unless the file has that kind of content.
  sample::Explorer* samples();
  heap::Explorer* heap();

 private:
  Buffer bytes_;
  Inspection file_;
  std::optional<ByteMap> byte_map_;
  std::optional<Explorer> explorer_;
  std::optional<FunctionTable> functions_;
  std::optional<sample::Explorer> samples_;
  std::optional<heap::Explorer> heap_;
};

}  // namespace proflens
