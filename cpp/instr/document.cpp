#include "instr/document.hpp"

#include <utility>

#include "instr/report/bytes.hpp"

namespace proflens {

ProfileDocument::ProfileDocument(std::string_view name, Buffer bytes, const ExamineOptions& options)
    : bytes_(std::move(bytes)), file_(examine(name, bytes_.bytes(), options)) {
  if (file_.profile) functions_.emplace(explorer_.emplace(*file_.profile));
}

const ByteMap& ProfileDocument::byte_map() {
  if (!byte_map_) byte_map_ = map_of(file_, bytes_.bytes());
  return *byte_map_;
}

}  // namespace proflens
