#include "base/diagnostics/diagnostic.hpp"

#include <algorithm>
#include <utility>

namespace proflens {

Diagnostic::Diagnostic(Reason cause)
    : reason(cause), severity(entry_of(cause).severity), llvm_error(entry_of(cause).llvm_error) {}

Diagnostic&& Diagnostic::at(SectionId where, ByteRange bytes) && {
  section = where;
  range = bytes;
  return std::move(*this);
}

Diagnostic&& Diagnostic::at_line(uint64_t number) && {
  line = number;
  return std::move(*this);
}

Diagnostic&& Diagnostic::with(std::string_view name, FactValue value) && {
  facts.push_back({std::string(name), std::move(value)});
  return std::move(*this);
}

Diagnostic&& Diagnostic::with(std::string_view name, std::string_view text) && {
  return std::move(*this).with(name, FactValue(std::string(text)));
}

Diagnostic&& Diagnostic::with(std::string_view name, const std::string& text) && {
  return std::move(*this).with(name, FactValue(text));
}

Diagnostic&& Diagnostic::with(std::string_view name, const char* text) && {
  return std::move(*this).with(name, std::string_view(text));
}

Diagnostic&& Diagnostic::with_private(std::string_view name, FactValue value) && {
  facts.push_back({std::string(name), std::move(value), true});
  return std::move(*this);
}

Diagnostic&& Diagnostic::in_function(std::string_view name) && {
  if (name.empty()) return std::move(*this);
  return std::move(*this).with_private("function", excerpt(name));
}

Diagnostic&& Diagnostic::beyond(uint64_t value, uint64_t bound) && {
  return std::move(*this).with("value", value).with("bound", bound);
}

Diagnostic&& Diagnostic::reported_by_llvm_as(std::string_view name) && {
  llvm_error = name;
  return std::move(*this);
}

const Fact* Diagnostic::find_fact(std::string_view name) const {
  const auto found = std::ranges::find(facts, name, &Fact::name);
  return found == facts.end() ? nullptr : &*found;
}

std::string excerpt(std::string_view text) {
  constexpr size_t kLongestFact = 4096;
  return std::string(text.substr(0, kLongestFact));
}

}  // namespace proflens
