// Finds a thread's true window while an empty one is current in its place.

#ifndef DWELL_RT_THREADS_POSITION_H
#define DWELL_RT_THREADS_POSITION_H

#include "rt/threads/Locals.h"

namespace dwell {

struct Position {
  /// The true window while WhileParked is current. The thread writes it.
  Atomic<Window *> Parked;
  /// The true window while WhileRecalled is current. The ticker writes it.
  Atomic<Window *> Recalled;

  /// Returns the true window for a value of ThreadLocals::Current.
  Window *resolve(Window *Current) const {
    if (Current == WhileParked)
      return Parked.load();
    return Current == WhileRecalled ? Recalled.load() : Current;
  }

  /// Makes \p Target the calling thread's true window, and makes its next
  /// StartCall take the slow path.
  void park(Window &Target) {
    Parked.store(&Target);
    Locals.Current.store(WhileParked);
  }

  /// Makes the next probe of another thread take its slow path: the latch stops
  /// a FinishCall and the empty window a StartCall. \p Seen was its current
  /// window. A probe that is under way may overwrite the empty window, in which
  /// case the thread goes on ticking until its next FinishCall.
  void recall(ThreadLocals &Theirs, Window *Seen, Window &True) {
    Theirs.Latch.exchange(latch::Closed);
    Recalled.store(&True);
    Theirs.Current.replace(Seen, WhileRecalled);
  }
};

} // namespace dwell

#endif
