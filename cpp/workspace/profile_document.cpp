#include "workspace/profile_document.hpp"

#include <utility>

namespace proflens {

ProfileDocument::ProfileDocument(std::string_view name, Buffer bytes, const ExamineOptions& options)
    : bytes_(std::move(bytes)), file_(inspect(name, bytes_.bytes(), options)) {
  if (file_.profile) functions_.emplace(explorer_.emplace(*file_.profile));
}

const ByteMap& ProfileDocument::byte_map() {
  if (!byte_map_) byte_map_ = map_of(file_, bytes_.bytes());
  return *byte_map_;
}

sample::Explorer* ProfileDocument::samples() {
  if (!samples_ && file_.sample_profile() != nullptr) samples_.emplace(*file_.sample_profile());
  return samples_ ? &*samples_ : nullptr;
}

heap::Explorer* ProfileDocument::heap() {
  if (!heap_ && file_.heap) heap_.emplace(*file_.heap);
  return heap_ ? &*heap_ : nullptr;
}

}  // namespace proflens
