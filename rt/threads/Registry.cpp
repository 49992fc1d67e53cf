#include "rt/threads/Registry.h"

namespace dwell {

Thread *Registry::take() {
  if (Thread *Reused = Free.take())
    return Reused;
  auto *Fresh = static_cast<Thread *>(allocateUnshared(sizeof(Thread)));
  if (Fresh)
    push(All, *Fresh, &Thread::NextOfAll);
  return Fresh;
}

/// A thread whose first probe came after its key destructors, as in a profiled
/// free(), is never marked as ending. Each call checks a few threads, in turn.
void Registry::noticeVanished(bool (*Exists)(int)) {
  for (int Checks = 0; Checks < 2; ++Checks) {
    NextToCheck = NextToCheck && NextToCheck->NextOfAll ? NextToCheck->NextOfAll
                                                        : All.load();
    Thread *Each = NextToCheck;
    if (!Each || !Each->Life.isRunning() || Exists(Each->Life.Id) ||
        !Each->Life.Stage.replace(Lifetime::Running, Lifetime::Ending))
      continue;
    Each->Link.unshare();
    Each->Life.assumeEnd();
    markEnding(*Each);
  }
}

void Registry::reap(bool (*Exists)(int), void (*Sum)(Thread &),
                    uint32_t MaxSize) {
  DWELL_CHECK(ProfileLock::mayBeHeld());
  if (MaxSize == AnySize || !Ending.load())
    noticeVanished(Exists);
  for (Thread *Each = Ending.exchange(nullptr); Each;) {
    Thread *Next = Each->NextInQueue;
    if (Each->Measured.size() > MaxSize || Exists(Each->Life.Id)) {
      push(Ending, *Each, &Thread::NextInQueue);
    } else {
      Sum(*Each);
      Each->clear();
      Each->Life.Stage.store(Lifetime::Free);
      giveBack(*Each);
    }
    Each = Next;
  }
}

void Registry::keepOnly(Thread *Self) {
  // The others may have been in any state, so their memory is left alone.
  Ending.store(nullptr);
  Free = {};
  NextToCheck = nullptr;
  All.store(Self);
  if (Self)
    Self->NextOfAll = nullptr;
}

} // namespace dwell
