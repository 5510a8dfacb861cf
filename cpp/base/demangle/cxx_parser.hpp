#pragma once

#include <llvm/Demangle/ItaniumDemangle.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory_resource>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/demangle/characters.hpp"
#include "base/demangle/limits.hpp"

// LLVM's parser of C++ symbols, held to kMaxCxxDepth. It has no limit of its own.
namespace proflens::demangling {

namespace itanium = llvm::itanium_demangle;

// LLVM's templates call these functions by its own names.
// NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

// Owns the nodes of one symbol, and measures their tree. A substitution reuses a whole subtree, so
// the tree can be far deeper than the parser ever went.
class NodeArena {
 public:
  template <class T, class... Args>
  T* makeNode(Args&&... args) {
    static_assert(alignof(T) <= alignof(Header));
    const size_t height = 1 + std::max({size_t{0}, height_of(args)...});
    tallest_ = std::max(tallest_, height);
    if (std::is_same_v<T, itanium::ForwardTemplateReference>) ++forward_references_;
    auto* header = new (memory_.allocate(sizeof(Header) + sizeof(T))) Header{height};
    return new (header + 1) T(std::forward<Args>(args)...);
  }

  void* allocateNodeArray(size_t count) { return memory_.allocate((count + 1) * sizeof(void*)); }

  // A forward reference is filled in later. It can lead back to the top, once on any path.
  size_t depth() const { return tallest_ * (1 + forward_references_); }

 private:
  struct alignas(std::max_align_t) Header {
    size_t height;
  };

  template <class T>
  static size_t height_of(const T& part) {
    size_t height = 0;
    if constexpr (std::is_same_v<T, itanium::NodeArray>) {
      for (const itanium::Node* node : part) height = std::max(height, height_of(node));
    } else if constexpr (std::is_convertible_v<T, const itanium::Node*>) {
      const void* node = part;
      if (node != nullptr) height = (static_cast<const Header*>(node) - 1)->height;
    }
    return height;
  }

  // Enough for most symbols.
  std::array<std::byte, 8192> first_block_;
  std::pmr::monotonic_buffer_resource memory_{first_block_.data(), first_block_.size()};
  size_t tallest_ = 0;
  size_t forward_references_ = 0;
};

class CxxParser : public itanium::AbstractManglingParser<CxxParser, NodeArena> {
  using Base = AbstractManglingParser;
  using Node = itanium::Node;

 public:
  explicit CxxParser(std::string_view symbol)
      : Base(symbol.data(), symbol.data() + symbol.size()) {}

  // Null if the symbol is malformed or too deep. The tree lives as long as the parser.
  const Node* tree(bool has_parameters) {
    if (numLeft() > kMaxCxxDepth && count_direct_recursions({First, numLeft()}) > kMaxCxxDepth)
      return nullptr;
    const Node* root = parse(has_parameters);
    return is_too_deep_ || ASTAllocator.depth() > kMaxCxxDepth ? nullptr : root;
  }

  // Every cycle of the grammar passes through one of these, or is a direct recursion.
  Node* parseBracedExpr() { return descend(&Base::parseBracedExpr); }
  Node* parseEncoding(bool has_params = true) { return descend(&Base::parseEncoding, has_params); }
  Node* parseExpr() { return descend(&Base::parseExpr); }
  Node* parseQualifiedType() { return descend(&Base::parseQualifiedType); }
  Node* parseTemplateArg() { return descend(&Base::parseTemplateArg); }
  Node* parseType() { return descend(&Base::parseType); }

  Node* parseName(NameState* state = nullptr) {
    Node* const name = descend(&Base::parseName, state);
    if (state != nullptr)
      arguments_of_name_.assign(OuterTemplateParams.begin(), OuterTemplateParams.end());
    return name;
  }

  // LLVM 18 and later forget the template arguments of a local function before they reach its
  // parameters, and so refuse the call operator of a generic lambda.
  Node* parseLocalName(NameState* state) {
    Node* const name = Base::parseLocalName(state);
    if (name == nullptr || state == nullptr || !state->EndsWithTemplateArgs) return name;
    OuterTemplateParams.clear();
    for (Node* const argument : arguments_of_name_) OuterTemplateParams.push_back(argument);
    TemplateParams.clear();
    TemplateParams.push_back(&OuterTemplateParams);
    return name;
  }

  // LLVM prints these with the host's printf, and hosts disagree on long doubles and subnormals.
  template <class Float>
  Node* parseFloatingLiteral() {
    const std::string_view bits = std::string_view(First, numLeft()).substr(0, 16);
    const bool is_subnormal = (bits.starts_with("000") || bits.starts_with("800")) &&
                              bits.find_first_not_of('0', 3) != bits.npos;
    if (std::is_same_v<Float, long double>) return nullptr;
    if (std::is_same_v<Float, double> && is_subnormal) return nullptr;
    return Base::parseFloatingLiteral<Float>();
  }

 private:
  // For the packs and templates among template parameters (Tp, Tt) and for a vendor's type (u and
  // a name), the parser calls itself and not this class. Letters in names count too.
  static size_t count_direct_recursions(std::string_view symbol) {
    size_t count = 0;
    for (size_t at = 1; at < symbol.size(); ++at) {
      const char first = symbol[at - 1];
      const char second = symbol[at];
      count +=
          (first == 'T' && (second == 'p' || second == 't')) || (first == 'u' && is_digit(second));
    }
    return count;
  }

  template <class... Args>
  Node* descend(Node* (Base::*rule)(Args...), Args... args) {
    is_too_deep_ = is_too_deep_ || depth_ == kMaxCxxDepth;
    if (is_too_deep_) return nullptr;
    ++depth_;
    Node* node = (this->*rule)(args...);
    --depth_;
    return node;
  }

  std::vector<Node*> arguments_of_name_;
  size_t depth_ = 0;
  bool is_too_deep_ = false;
};

// NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

}  // namespace proflens::demangling
