// Finds the part of a thread's own stack that can be read in place. That memory
// lasts as long as the thread, which cannot be said of a fiber's stack or of
// what lies around it.

#ifndef DWELL_RT_UNWIND_THREADSTACK_H
#define DWELL_RT_UNWIND_THREADSTACK_H

#include "rt/unwind/Reader.h"

namespace dwell {

/// Only its thread calls it, with signals blocked.
class ThreadStack {
public:
  /// Forgets all that it knew, and looks for the calling thread's stack.
  void find();

  /// Returns the readable part, which it first extends to a frame at \p Pointer
  /// if that is on the thread's stack.
  AddressRange reach(uintptr_t Pointer);

  /// Whether a frame at \p Pointer is the one in which the process began.
  static bool isStartOfProcess(uintptr_t Pointer);

private:
  /// The stack is no lower than Floor, and has been tested from Low to Top.
  struct Bounds {
    uintptr_t Floor, Low, Top;

    bool mayHold(uintptr_t Pointer) const {
      return Pointer >= Floor && Pointer < Top;
    }
    AddressRange reach(uintptr_t Pointer);
  };

  /// The one with which the process began, which is never unmapped and so is
  /// safe for any thread, and the one that libc gave this thread, if any.
  Bounds First, Given;
};

} // namespace dwell

#endif
