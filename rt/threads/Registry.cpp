#include "rt/threads/Registry.h"

#include <errno.h>
#include <pthread.h>

#include "rt/collect/EndedThreads.h"
#include "rt/process/FatalSignals.h"
#include "rt/process/Identity.h"
#include "rt/support/Machine.h"
#include "rt/threads/ProfileLock.h"

namespace dwell {
namespace {

pthread_key_t EndKey;
bool HasEndKey;

void watchForEnd(void *Self) {
  const int Before = errno;
  if (HasEndKey && !pthread_setspecific(EndKey, Self))
    static_cast<Thread *>(Self)->share();
  errno = Before;
}

void noteStart(Thread &Self) {
  Self.Id = threadId();
  Self.MeasuredAtStart = TheStopwatch.now().Measured;
  Self.UsageAtStart = usageOf(Self.Id);
  readThreadName(Self.Id, Self.NameAtStart);
}

} // namespace

void onThreadEnd(void *Argument) {
  const SignalsBlocked Blocked;
  Thread &Self = *static_cast<Thread *>(Argument);
  Self.withdraw();
  Self.End = TheStopwatch.now();
  Self.UsageAtEnd = usageOf(Self.Id);
  readThreadName(Self.Id, Self.NameAtEnd);
  Self.Stage.store(Thread::Ending);
  push(Registry::Ending, Self, &Thread::NextInQueue);
}

void Registry::setUp() {
  HasEndKey = !pthread_key_create(&EndKey, onThreadEnd);
}

/// Takes the whole list and puts the rest back, since popping one entry without
/// a lock could be fooled by that entry's leaving and returning.
Thread *Registry::takeFree() {
  Thread *First = Free.exchange(nullptr);
  Thread *Rest = First ? First->NextInQueue : nullptr;
  while (Rest && !Free.replace(nullptr, Rest)) {
    Thread *Next = Rest->NextInQueue;
    push(Free, *Rest, &Thread::NextInQueue);
    Rest = Next;
  }
  return First;
}

Thread *Registry::attach(uint32_t PreciseReads) {
  Thread *Self;
  {
    const SignalsBlocked Blocked;
    if (Locals.Attached)
      return Locals.Attached;
    if (!Free.load())
      if (const ProfileLock Lock(0); Lock)
        reap();
    Self = takeFree();
    if (!Self) {
      Self = static_cast<Thread *>(mapPages(sizeof(Thread)));
      if (!Self)
        return nullptr;
      push(All, *Self, &Thread::NextOfAll);
    }
    noteStart(*Self);
    FatalSignals::giveStack(Self->SignalStack);
    if (!Self->begin(PreciseReads)) {
      FatalSignals::takeStack(Self->SignalStack);
      push(Free, *Self, &Thread::NextInQueue);
      return nullptr;
    }
    Self->Stage.store(Thread::Running);
    Locals.Self = Locals.Attached = Self;
  }
  // Last, because it may call the program's own profiled calloc.
  dwellCallSavingVectors(watchForEnd, Self);
  return Self;
}

/// A thread whose first probe came after its key destructors, as in a profiled
/// free(), ends without notice. A few are checked at a time, in turn.
void Registry::noticeVanished() {
  for (int Checks = 0; Checks < 2; ++Checks) {
    NextToCheck = NextToCheck && NextToCheck->NextOfAll ? NextToCheck->NextOfAll
                                                        : All.load();
    Thread *Each = NextToCheck;
    if (!Each || Each->Stage.load() != Thread::Running ||
        threadExists(Each->Id) ||
        !Each->Stage.replace(Thread::Running, Thread::Ending))
      continue;
    Each->unshare();
    Each->End = TheStopwatch.now();
    Each->UsageAtEnd = Each->UsageAtStart;
    Each->NameAtEnd.clear() << Each->NameAtStart.text();
    push(Ending, *Each, &Thread::NextInQueue);
  }
}

void Registry::reap() {
  // To a vfork child, every thread seems to have gone.
  if (processId() != TheIdentity.Id)
    return;
  noticeVanished();
  for (Thread *Each = Ending.exchange(nullptr); Each;) {
    Thread *Next = Each->NextInQueue;
    if (threadExists(Each->Id)) {
      push(Ending, *Each, &Thread::NextInQueue);
    } else {
      EndedThreads::absorb(*Each);
      Each->clear();
      Each->Stage.store(Thread::Free);
      push(Free, *Each, &Thread::NextInQueue);
    }
    Each = Next;
  }
}

void Registry::keepOnlyCaller() {
  // The others may have been in any state, so their memory is left alone.
  Ending.store(nullptr);
  Free.store(nullptr);
  NextToCheck = nullptr;
  Thread *Self = Locals.Attached;
  All.store(Self);
  if (!Self)
    return;
  Self->NextOfAll = nullptr;
  Self->forgetTicker();
  noteStart(*Self);
}

} // namespace dwell
