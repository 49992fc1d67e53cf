// Makes a thread that libc starts for the program attach before it runs.

#ifndef DWELL_RT_PROCESS_THREADSTARTS_H
#define DWELL_RT_PROCESS_THREADSTARTS_H

#include "rt/support/Atomic.h"

namespace dwell {

/// Stands around one call of pthread_create or thrd_create, which is to be
/// given body() and argument() in place of the program's.
class ThreadStart {
public:
  /// A C11 thread's returns an int, in the same register.
  using Body = void *(void *);

  ThreadStart(Body *Theirs, void *Argument);

  Body *body() const { return Claimed ? begin : Theirs; }
  void *argument() const { return Claimed ? Claimed : Argument; }

  /// It takes whether the call made a thread.
  void finish(bool HasStarted);

private:
  /// What a thread is to run, until it does. A free entry has no body.
  struct Entry {
    Atomic<Body *> Theirs;
    void *Argument;
  };

  static void *begin(void *Given);

  /// A thread for which none is free is left to the ThreadFinder.
  static Entry Entries[1024];

  Body *Theirs;
  void *Argument;
  Entry *Claimed = nullptr;
};

} // namespace dwell

#endif
