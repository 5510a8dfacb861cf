#pragma once

#include <csignal>

// The ends that unwind nothing: a signal, and a failed allocation in the core.
namespace proflens::cli {

/// From now on such an end says why, and removes the unfinished outputs.
void prepare_for_abrupt_ends();

/// `path` must stay valid until it is passed to `forget_unfinished`.
void remember_unfinished(const char* path);
void forget_unfinished(const char* path);

/// While one of these lives, a signal waits: for a step that must not be left half done.
class SignalsHeld {
 public:
  SignalsHeld() {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before_);
  }
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;
  ~SignalsHeld() { sigprocmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

}  // namespace proflens::cli
