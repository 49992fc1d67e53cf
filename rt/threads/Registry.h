// The life of a Thread: attached by its first probe, marked as ending by a key
// destructor, and summed and recycled once the kernel says that it has gone.
// Waiting for that means that even its last destructors are counted.

#ifndef DWELL_RT_THREADS_REGISTRY_H
#define DWELL_RT_THREADS_REGISTRY_H

#include "rt/threads/Thread.h"

namespace dwell {

class Registry {
public:
  /// Comes before any other call.
  static void setUp();

  /// Gives the calling thread a Thread. Null if memory ran out.
  static Thread *attach(uint32_t PreciseReads);

  /// Sums and recycles the threads that have gone. Needs the ProfileLock.
  static void reap();

  /// Needs the ProfileLock.
  template <class Function> static void forEach(Function Visit) {
    for (Thread *Each = All.load(); Each; Each = Each->NextOfAll)
      if (Each->Stage.load() != Thread::Free)
        Visit(*Each);
  }

  /// For a forked child, which has only the calling thread.
  static void keepOnlyCaller();

private:
  static Thread *takeFree();
  static void noticeVanished();

  static inline Atomic<Thread *> All, Ending, Free;
  static inline Thread *NextToCheck;
  friend void onThreadEnd(void *);
};

} // namespace dwell

#endif
