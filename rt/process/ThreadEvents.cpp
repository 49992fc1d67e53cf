#include "rt/process/ThreadEvents.h"

#include <errno.h>
#include <pthread.h>

#include "rt/collect/EndedThreads.h"
#include "rt/sampling/Sampler.h"
#include "rt/support/Machine.h"
#include "rt/threads/ProfileLock.h"
#include "rt/threads/Registry.h"
#include "rt/threads/SlowPaths.h"

namespace dwell {
namespace {

pthread_key_t EndKey;
bool HasEndKey;

/// A thread may tick only if its end will be noticed.
void watchForEnd(void *Self) {
  const int Before = errno;
  if (HasEndKey && !pthread_setspecific(EndKey, Self))
    static_cast<Thread *>(Self)->Link.share(Locals);
  errno = Before;
}

void onThreadEnd(void *Argument) {
  const SignalsBlocked Blocked;
  Thread &Self = *static_cast<Thread *>(Argument);
  withdrawThread(Self);
  Self.Life.noteEnd();
  TheThreads.markEnding(Self);
}

Thread *startThread(uint32_t PreciseReads) {
  if (!TheThreads.hasFree())
    if (const ProfileLock Lock(0); Lock)
      sumEndedThreads();
  Thread *Self = TheThreads.take();
  if (!Self)
    return nullptr;
  Self->Life.noteStart();
  Self->HandlerStack.install();
  if (!beginPrecise(*Self, PreciseReads)) {
    Self->HandlerStack.remove();
    TheThreads.giveBack(*Self);
    return nullptr;
  }
  startSamples(*Self);
  Self->Life.Stage.store(Lifetime::Running);
  return Self;
}

} // namespace

void setUpThreadEvents() {
  HasEndKey = !pthread_key_create(&EndKey, onThreadEnd);
}

Thread *attachThread(uint32_t PreciseReads) {
  {
    const SignalsBlocked Blocked;
    if (Locals.Attached)
      return Locals.Attached;
    Locals.Self = Locals.Attached = startThread(PreciseReads);
  }
  // This comes last, because libc may call the program's own profiled calloc.
  if (Locals.Attached)
    dwellCallSavingVectors(watchForEnd, Locals.Attached);
  return Locals.Attached;
}

void withdrawThread(Thread &Self) {
  stopSamples(Self);
  Self.Link.unshare();
  becomePrecise(Self);
  settle(Self);
  enter(Self, *Self.Measured.Tree.root().Entry.load());
}

void keepOnlyThisThread(uint32_t PreciseReads) {
  Thread *Self = Locals.Attached;
  TheThreads.keepOnly(Self);
  WindowTable::noteFork();
  if (Self) {
    Self->Link.forgetTicker();
    Self->Life.noteStart();
    // The tree starts empty, so the time that this takes does not depend on the
    // size of the parent's. Frames bring their paths over as they return.
    Window *Inherited = Self->Place.resolve(Locals.Current.load());
    Self->abandonCalls();
    if (beginPrecise(*Self, PreciseReads)) {
      Self->Place.park(ownWindow(*Self, Inherited));
    } else {
      warn(Warning::OutOfMemory);
      TheThreads.keepOnly(Locals.Self = Locals.Attached = Self = nullptr);
      Locals.Current.store(WhileParked);
      Locals.Gate.store(gate::Closed);
    }
  }
  restartSamplesInChild(Self);
}

} // namespace dwell
