// The list of Threads. One is taken by a thread's first probe, marked as ending
// by a key destructor, and summed and reused once the kernel says that its
// thread has gone. Waiting for that means that even its last destructors are
// counted.

#ifndef DWELL_RT_THREADS_REGISTRY_H
#define DWELL_RT_THREADS_REGISTRY_H

#include "rt/support/ReuseStack.h"
#include "rt/threads/ProfileLock.h"
#include "rt/threads/Thread.h"

namespace dwell {

/// Zeroed memory is an empty registry.
class Registry {
public:
  /// Returns a Thread in the Free stage, or null if memory ran out. The caller
  /// moves it to Running, or gives it back.
  Thread *take();
  void giveBack(Thread &Unused) { Free.giveBack(Unused); }
  bool hasFree() const { return !Free.isEmpty(); }

  void markEnding(Thread &Self) {
    Self.Life.Stage.store(Lifetime::Ending);
    push(Ending, Self, &Thread::NextInQueue);
  }

  bool hasEnding() const { return Ending.load(); }

  static constexpr uint32_t AnySize = UINT32_MAX;

  /// Passes each Thread whose id no longer \p Exists to \p Sum, and frees it,
  /// unless its figures are larger than \p MaxSize. It needs the ProfileLock.
  void reap(bool (*Exists)(int Id), void (*Sum)(Thread &),
            uint32_t MaxSize = AnySize);

  /// It needs the ProfileLock.
  template <class Function> void forEach(Function Visit) {
    DWELL_CHECK(ProfileLock::mayBeHeld());
    for (Thread *Each = All.load(); Each; Each = Each->NextOfAll)
      if (Each->Life.Stage.load() != Lifetime::Free)
        Visit(*Each);
  }

  /// For a forked child, whose only thread is \p Self, which may be null.
  void keepOnly(Thread *Self);

private:
  void noticeVanished(bool (*Exists)(int Id));

  Atomic<Thread *> All, Ending;
  ReuseStack<Thread, &Thread::NextInQueue> Free;
  Thread *NextToCheck;
};

inline Registry TheThreads;

} // namespace dwell

#endif
