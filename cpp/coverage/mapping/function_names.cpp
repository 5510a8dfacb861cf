#include "coverage/mapping/function_names.hpp"

#include <utility>

namespace proflens::coverage {

FunctionNames::FunctionNames(const NameTable& of_profile, const Threads& threads)
    : of_profile_(of_profile), reader_(of_programs_, threads) {
  reader_.remember_blocks(true);
}

void FunctionNames::begin_program(const program::Image& image, ByteSource& file,
                                  const Records& records, Findings& findings) {
  for (const std::string_view name : records.plain_names) of_programs_.intern(name);
  image_ = records.plain_names.empty() ? &image : nullptr;
  file_ = &file;
  findings_ = &findings;
}

std::string_view FunctionNames::find(uint64_t name_ref) {
  if (const auto name = of_profile_.text_of_ref(name_ref); !name.empty()) return name;
  if (image_ != nullptr && of_programs_.find(name_ref) == kNoName) {
    if (auto names = read(*std::exchange(image_, nullptr)); !names)
      findings_->add(std::move(names.error()));
  }
  return of_programs_.text_of_ref(name_ref);
}

Result<> FunctionNames::read(const program::Image& image) {
  for (const std::string_view purpose : {program::kNames, program::kCorrelationNames}) {
    for (const program::Content& content : TRY(contents_of(image, *file_, purpose))) {
      auto names = reader_.read(Cursor(content.bytes, {0, content.bytes.size()}), Section::Names);
      if (names) continue;
      if (auto& range = names.error().range) range->offset += content.offset;
      return names;
    }
  }
  return {};
}

}  // namespace proflens::coverage
