// What the user's terminal can show, by the usual variables.
#pragma once

#include <cstddef>
#include <optional>

namespace proflens::cli {

/// What `--color` says, which outranks the variables. Nothing for `auto`.
void choose_colour(std::optional<bool> wanted);
bool shows_colour(bool is_terminal);

/// Whether standard error is a terminal on which a line can be redrawn.
bool is_watched();

/// Of standard output. Nothing if its lines may have any length.
std::optional<size_t> terminal_columns();

}  // namespace proflens::cli
