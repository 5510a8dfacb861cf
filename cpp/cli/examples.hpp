// What the help and the man page say beside the options.
#pragma once

#include <string_view>
#include <utility>

namespace proflens::cli {

inline constexpr std::string_view kExitStatuses =
    "0 if all is fine; 1 if an input has an error, a gate fails or the output\n"
    "cannot be written; 2 for wrong usage.";

/// By command.
inline constexpr std::pair<std::string_view, std::string_view> kExamples[] = {
    {"check", "proflens check build"},
    {"check", "proflens check --llvm 19 app.profdata"},
    {"check", "proflens check --strict --format github build"},
    {"show", "proflens show app.profdata --topn 10 --demangle"},
    {"show", "proflens show default.profraw --function Parser::parse --counts"},
    {"merge", "proflens merge build -o app.profdata"},
    {"merge", "proflens merge build --deny empty-raw-profile -o app.profdata"},
    {"merge", "proflens merge linux.tar.gz macos.zip -o app.profdata"},
    {"merge", "proflens merge --salvage cut.profraw -o rest.profdata"},
    {"coverage", "proflens coverage build --ignore /tests/ --min-lines 80"},
    {"coverage", "proflens coverage build --format html -o coverage"},
    {"view", "proflens view build src"},
    {"diff", "proflens diff good.profdata runs --min-overlap 80 --max-stale 5"},
    {"overlap", "proflens overlap base.profdata test.profdata"},
    {"order", "proflens order startup.profdata -o app.order"},
    {"where", "proflens where --flag=-fprofile-generate=pgo"},
    {"explain", "proflens explain truncated"},
    {"completions", "source <(proflens completions bash)"},
    {"man", "proflens man | man -l -"},
};

}  // namespace proflens::cli
