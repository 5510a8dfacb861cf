#include "coverage/mapping/function_names.hpp"

#include <tuple>
#include <utility>

namespace proflens::coverage {

FunctionNames::FunctionNames(const NameTable& of_profile, const Threads& threads)
    : of_profile_(of_profile), reader_(of_programs_, threads) {
  reader_.remember_blocks(true);
}

void FunctionNames::begin_program(const program::Image& image, ByteSource& file,
                                  const Records& records) {
  for (const std::string_view name : records.plain_names) of_programs_.intern(name);
  image_ = records.plain_names.empty() ? &image : nullptr;
  file_ = &file;
}

std::string_view FunctionNames::find(uint64_t name_ref) {
  if (const auto name = of_profile_.text_of_ref(name_ref); !name.empty()) return name;
  if (image_ != nullptr && of_programs_.find(name_ref) == kNoName) read_program();
  return of_programs_.text_of_ref(name_ref);
}

// Damage here costs only names.
void FunctionNames::read_program() {
  const program::Image& image = *std::exchange(image_, nullptr);
  for (const std::string_view purpose : {program::kNames, program::kCorrelationNames}) {
    const auto contents = contents_of(image, *file_, purpose);
    if (!contents) continue;
    for (const program::Content& content : *contents)
      std::ignore = reader_.read(Cursor(content.bytes, {0, content.bytes.size()}), Section::Names);
  }
}

}  // namespace proflens::coverage
