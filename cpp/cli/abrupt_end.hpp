#pragma once

// The ends that unwind nothing: a signal, and a failed allocation in the core.
namespace proflens::cli {

/// From now on such an end says why, and removes the unfinished outputs.
void prepare_for_abrupt_ends();

/// `path` must stay valid until it is passed to `forget_unfinished`.
void remember_unfinished(const char* path);
void forget_unfinished(const char* path);

}  // namespace proflens::cli
