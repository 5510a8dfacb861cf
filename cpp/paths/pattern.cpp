#include "paths/pattern.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "paths/features.hpp"
#include "paths/reasons.hpp"

namespace proflens::paths {
namespace {

struct Specifier {
  char letter;
  Feature feature;
};

constexpr Specifier kSpecifiers[] = {
    {'p', Feature::Patterns},        {'h', Feature::Patterns},
    {'m', Feature::Patterns},        {'c', Feature::ContinuousSpecifier},
    {'t', Feature::TmpdirSpecifier}, {'b', Feature::BinaryIdSpecifier},
};

/// What follows a `%`, read as the newest release would.
struct Token {
  std::string_view text;
  char letter = 0;
  uint32_t pool_size = 1;
  /// Absent if no release knows it.
  std::optional<Feature> feature;
};

/// `rest` starts at the `%`.
Token read_token(std::string_view rest) {
  const size_t letter_at = std::min(rest.find_first_not_of("0123456789", 1), rest.size());
  if (letter_at > 1 && rest.substr(letter_at).starts_with('m')) {
    const std::string_view digits = rest.substr(1, letter_at - 1);
    uint32_t size = 0;  // It wraps around in the runtime too.
    for (const char digit : digits) size = size * 10 + (digit - '0');
    const bool is_short = digits.size() == 1 && size > 0;
    return {rest.substr(0, letter_at + 1), 'm', std::max(size, 1U),
            is_short ? Feature::Patterns : Feature::LongPoolSize};
  }
  Token token{rest.substr(0, 2), rest.size() > 1 ? rest[1] : '\0'};
  const auto* known = std::ranges::find(kSpecifiers, token.letter, &Specifier::letter);
  if (known != std::end(kSpecifiers)) token.feature = known->feature;
  return token;
}

/// `~`, `$NAME`, `${NAME}` or `$(command)`, which only a shell or a build tool would replace.
std::string_view shell_syntax_in(std::string_view pattern) {
  if (pattern.starts_with('~')) return "~";
  for (size_t at = pattern.find('$'); at < pattern.size() - 1; at = pattern.find('$', at + 1)) {
    const char next = pattern[at + 1];
    if (std::isalpha(static_cast<unsigned char>(next)) != 0 ||
        std::string_view("_{($").contains(next)) {
      return pattern.substr(at, pattern.find_first_of("/\\.-", at) - at);
    }
  }
  return "";
}

class Expander {
 public:
  Expander(std::string_view pattern, const Runtime& runtime)
      : pattern_(pattern), runtime_(runtime) {}

  Expansion expand() && {
    for (size_t at = 0; at < pattern_.size();) {
      if (pattern_[at] != '%') {
        result_.name += pattern_[at++];
        continue;
      }
      const Token token = read_token(pattern_.substr(at));
      if (!token.feature || !has(runtime_.release, *token.feature)) {
        remember_unknown(token);
        at += 2;
      } else if (auto fault = substitute(token)) {
        return rejected(std::move(*fault));
      } else {
        substitutes_ = true;
        at += token.text.size();
      }
    }
    // With nothing to substitute, the runtime takes the pattern for the name as it stands.
    if (!substitutes_) result_.name = pattern_;
    add_remarks();
    return std::move(result_);
  }

 private:
  /// Returns the fault that rejects the pattern, if this is one.
  std::optional<Diagnostic> substitute(const Token& token) {
    switch (token.letter) {
      case 'p':
        result_.has_process_id = true;
        append(Placeholder::ProcessId, "<pid>");
        break;
      case 'h': append(Placeholder::Host, "<host>"); break;
      case 't':
        if (!runtime_.tmpdir) return Diagnostic(PathReason::TmpdirUnset);
        result_.name +=
            runtime_.tmpdir->empty() ? "/" : runtime_.syntax.joined(*runtime_.tmpdir, "");
        break;
      case 'b':
        if (runtime_.has_binary_id == false) return Diagnostic(PathReason::NoBinaryId);
        assumes_binary_id_ = !runtime_.has_binary_id;
        append(Placeholder::BinaryId, "<binary-id>");
        break;
      case 'c':
        if (!std::exchange(result_.is_continuous, true)) break;
        result_.is_continuous = !has(runtime_.release, Feature::RepeatEndsContinuousMode);
        return Diagnostic(PathReason::SpecifierRepeated).with("specifier", "%c");
      default:
        if (std::exchange(result_.merges, true)) {
          return Diagnostic(PathReason::SpecifierRepeated).with("specifier", "%m");
        }
        append_pool(token.pool_size);
    }
    return std::nullopt;
  }

  void append_pool(uint32_t size) {
    append(Placeholder::Signature, "<sig>");
    result_.name += size == 1 ? "_0" : "_";
    if (size > 1) append(Placeholder::PoolSlot, fmt::format("<pid mod {}>", size));
  }

  void append(Placeholder::Kind kind, const std::string& text) {
    result_.name += text;
    if (std::ranges::find(result_.placeholders, kind, &Placeholder::kind) ==
        result_.placeholders.end()) {
      result_.placeholders.push_back({kind, text});
    }
  }

  void remember_unknown(const Token& token) {
    constexpr size_t kMostReported = 5;
    if (unknown_.size() < kMostReported &&
        std::ranges::find(unknown_, token.text, &Token::text) == unknown_.end()) {
      unknown_.push_back(token);
    }
  }

  Expansion rejected(Diagnostic&& fault) const {
    return {.name = std::string(kDefaultName),
            .is_rejected = true,
            .is_continuous = result_.is_continuous,
            .remarks = {std::move(fault).with_private("pattern", excerpt(pattern_))}};
  }

  void add_remarks() {
    for (const Token& token : unknown_) {
      Diagnostic remark =
          Diagnostic(substitutes_ ? PathReason::SpecifierDropped : PathReason::SpecifierKept)
              .with("llvm", runtime_.release.llvm)
              .with_private("specifier", excerpt(token.text));
      if (token.feature) {
        remark.facts.push_back({"since", std::string(first_with(*token.feature).llvm)});
      }
      result_.remarks.push_back(std::move(remark));
    }
    if (const std::string_view text = shell_syntax_in(pattern_); !text.empty()) {
      result_.remarks.push_back(
          Diagnostic(PathReason::ShellSyntax).with_private("text", excerpt(text)));
    }
    if (assumes_binary_id_) result_.remarks.emplace_back(PathReason::BinaryIdAssumed);
  }

  std::string_view pattern_;
  const Runtime& runtime_;
  Expansion result_;
  std::vector<Token> unknown_;
  bool substitutes_ = false;
  bool assumes_binary_id_ = false;
};

}  // namespace

Expansion expand_pattern(std::string_view pattern, const Runtime& runtime) {
  return Expander(pattern, runtime).expand();
}

}  // namespace proflens::paths
