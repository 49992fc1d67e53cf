// A stack frame keeps its caller's window. If the frame is a fiber's, that
// window may belong to the thread on which the fiber ran before. If the frame
// is older than a fork, it belongs to the parent process.

#ifndef DWELL_RT_THREADS_OWNWINDOW_H
#define DWELL_RT_THREADS_OWNWINDOW_H

#include "rt/threads/Thread.h"

namespace dwell {

/// Set once a fiber has changed threads. From then on every return checks whose
/// window it restores, since two threads counting in one slot would lose
/// counts.
inline Atomic<bool> FibersMove;

/// The latch of a thread that ticks in \p Current.
inline uintptr_t openLatchFor(const Window &Current) {
  return FibersMove.load() ? latch::CheckingOwners
                           : latch::open(Current.Context.load()->Tier);
}

/// Gives the calling thread that latch, unless its latch is closed.
inline void moveLatch(const Window &Current) {
  const uintptr_t Seen = Locals.Latch.load();
  if (Seen == latch::Closed)
    return;
  if (const uintptr_t Wanted = openLatchFor(Current); Seen != Wanted)
    Locals.Latch.replace(Seen, Wanted);
}

Window &adoptWindow(Thread &Self, const Window *Foreign);

/// Returns \p Saved if it is one of this thread's windows. For one of the
/// parent process's it returns the window of the same path, and for another
/// thread's that of the same function directly under this thread's root.
inline Window &ownWindow(Thread &Self, void *Saved) {
  auto *Candidate = static_cast<Window *>(Saved);
  return DWELL_LIKELY(Candidate && Self.Windows.owns(*Candidate))
             ? *Candidate
             : adoptWindow(Self, Candidate);
}

/// The calling thread's true window.
inline Window &currentWindow(Thread &Self) {
  return ownWindow(Self, Self.Place.resolve(Locals.Current.load()));
}

} // namespace dwell

#endif
