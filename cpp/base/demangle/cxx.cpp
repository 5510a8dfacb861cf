#include <cstdlib>

#include "base/demangle/cursor.hpp"
#include "base/demangle/cxx_parser.hpp"
#include "base/demangle/limits.hpp"
#include "base/demangle/schemes.hpp"

// The one function that LLVM's header leaves to its library. It skips the number that tells apart
// local entities of one name: `_` and a digit, `__`, digits and `_`, or digits that end the symbol.
const char* llvm::itanium_demangle::parse_discriminator(const char* first, const char* last) {
  using namespace proflens::demangling;
  Cursor in({first, last});
  bool is_whole = false;
  if (in.eat("__")) {
    in.take_while(is_digit);
    is_whole = in.eat('_');
  } else if (in.eat('_')) {
    is_whole = is_digit(in.next());
  } else {
    in.take_while(is_digit);
    is_whole = in.rest().empty();
  }
  return is_whole ? first + in.position() : first;
}

namespace proflens::demangling {
namespace {

// Ten bytes of a symbol can double its readable form, so past a limit this prints no further node.
class BoundedPrinter final : public itanium::OutputBuffer {
 public:
  explicit BoundedPrinter(SymbolDetail detail) : detail_(detail) {}
  ~BoundedPrinter() override { std::free(getBuffer()); }

  bool is_within_limits() const { return steps_ <= kMaxCxxSteps; }

  void printLeft(const itanium::Node& node) override {
    if (detail_ == SymbolDetail::Name && node.getKind() == itanium::Node::KTemplateArgs) return;
    if (step()) OutputBuffer::printLeft(node);
  }

  void printRight(const itanium::Node& node) override {
    if (step()) OutputBuffer::printRight(node);
  }

  // The pattern of an empty pack is printed and then taken back, which is work too.
  void notifyDeletion(size_t old_size, size_t new_size) override {
    if (is_within_limits()) steps_ += old_size - new_size;
  }

 private:
  bool step() {
    if (getCurrentPosition() > kMaxDemangledSize) steps_ = kMaxCxxSteps;
    return is_within_limits() && ++steps_ <= kMaxCxxSteps;
  }

  SymbolDetail detail_;
  size_t steps_ = 0;
};

}  // namespace

std::optional<Demangled> demangle_cxx(std::string_view symbol, SymbolDetail detail) {
  // Without the prefix, the parser would read `f` as the type float.
  if (!symbol.starts_with("_Z")) return std::nullopt;
  const std::string_view name = symbol.substr(0, symbol.find('.'));
  if (name.contains('\0')) return std::nullopt;

  CxxParser parser(name);
  const itanium::Node* tree = parser.tree(detail == SymbolDetail::Full);
  if (tree == nullptr) return std::nullopt;
  BoundedPrinter printer(detail);
  tree->print(printer);
  if (!printer.is_within_limits()) return std::nullopt;
  return Demangled{.text = std::string(std::string_view(printer)),
                   .suffix = symbol.substr(name.size())};
}

}  // namespace proflens::demangling
