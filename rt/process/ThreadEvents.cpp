#include "rt/process/ThreadEvents.h"

#include <errno.h>
#include <pthread.h>

#include "rt/base/Streak.h"
#include "rt/collect/EndedThreads.h"
#include "rt/sampling/HelperThread.h"
#include "rt/sampling/Sampler.h"
#include "rt/sampling/ThreadFinder.h"
#include "rt/support/Machine.h"
#include "rt/threads/LockBlame.h"
#include "rt/threads/ProfileLock.h"
#include "rt/threads/Registry.h"
#include "rt/threads/SlowPaths.h"
#include "rt/threads/TimedCalls.h"

namespace dwell {
namespace {

pthread_key_t EndKey;
bool HasEndKey;
/// glibc keeps the values of this many keys in the thread's own descriptor, and
/// so allocates nothing to set one.
constexpr pthread_key_t KeysInDescriptor = 32;

/// A thread that starts sums only ended ones whose figures are this small. That
/// is quicker than mapping a new Thread.
constexpr uint32_t TrivialSize = 16;

/// A timer costs several percent of a thread that uses less CPU time than this.
constexpr uint64_t ShortThreadNs = Millisecond / 10;
Streak ShortThreads;

/// A thread may tick only if its end will be noticed.
void watchForEnd(void *Self) {
  const int Before = errno;
  if (HasEndKey && !pthread_setspecific(EndKey, Self))
    static_cast<Thread *>(Self)->Link.share(Locals);
  errno = Before;
}

/// The dump sums ended threads, so only this event gives the name for an id.
void addEndToTimeline(Thread &Self) {
  static NameQuota Quota = {
      65536, "(other threads)", Warning::TooManyThreadNames, {}};
  if (const Name *Label = Quota.intern(Self.Life.NameAtEnd.text()))
    TheTimeline.add(Self.Events, format::EventKind::ThreadEnd,
                    {Self.Life.Id, 0, Clock::now(), 0, Label});
}

void onThreadEnd(void *Argument) {
  // A thread that attached after its destructors leaves its value to the next
  // one that gets its stack.
  if (Argument != Locals.Attached)
    return;
  Thread &Self = *static_cast<Thread *>(Argument);
  if (Self.AwaitsTimer.load())
    warn(Warning::ShortThreads);
  withdrawThread(Self);
  Self.Life.noteEnd(Self.Waits);
  if (TheTimeline.isOn())
    addEndToTimeline(Self);
  ShortThreads.note(Self.Life.Last.Used.CpuNs < ShortThreadNs);
  // Summing a tree takes less time than growing it did. The helper sums those
  // that no thread of their size comes after.
  if (const uint32_t Size = Self.Measured.size();
      Size > TrivialSize && TheThreads.hasEnding())
    if (const ProfileLock Lock(0); Lock)
      sumSmallEndedThreads(2 * Size);
  TheThreads.markEnding(Self);
}

/// Signals must be blocked. \p Interrupted is null outside a handler.
Thread *startThread(uint32_t PreciseReads, ucontext_t *Interrupted) {
  DWELL_CHECK(areSignalsBlocked());
  Thread *Self = TheThreads.take();
  if (!Self)
    return nullptr;
  startWaits(*Self, Self->Life.noteStart(ShortThreads.holds()), PreciseReads);
  if (endInvitation(Self->Life.Id) || Interrupted)
    Self->Life.EarlierCpuNs = 0;
  const bool HasStack =
      Interrupted ? Self->HandlerStack.installFromHandler(Interrupted->uc_stack)
                  : Self->HandlerStack.install();
  if (!beginPrecise(*Self, PreciseReads, Self->Life.CyclesAtStart)) {
    if (HasStack && Interrupted)
      Interrupted->uc_stack = Self->HandlerStack.ofProgram();
    if (HasStack)
      Self->HandlerStack.remove();
    TheThreads.giveBack(*Self);
    return nullptr;
  }
  const bool Awaits = HasStack && !Interrupted && ShortThreads.holds() &&
                      !TheSettings.WhyNoSamples;
  Self->PausedOn = {};
  Self->WasSampled = false;
  Self->AwaitsTimer.store(Awaits);
  if (!Awaits)
    startSamples(*Self, HasStack);
  Self->Life.Stage.store(Lifetime::Running);
  if (Awaits && !HelperThread::askForChores())
    startAwaitedSamples(*Self);
  return Self;
}

} // namespace

void setUpThreadEvents() {
  HasEndKey = !pthread_key_create(&EndKey, onThreadEnd);
}

Thread *attachThread(uint32_t PreciseReads) {
  {
    // It blocks signals whether or not it is held.
    const ProfileLock Lock(0);
    if (Locals.Self)
      return Locals.Self;
    if (!Locals.Attached && Lock && !TheThreads.hasFree())
      sumSmallEndedThreads(TrivialSize);
    if (!Locals.Attached)
      Locals.Attached = startThread(PreciseReads, nullptr);
    Locals.Self = Locals.Attached;
    if (!Locals.Self)
      return nullptr;
  }
  // This comes last, because libc may call the program's own profiled calloc.
  dwellCallSavingVectors(watchForEnd, Locals.Attached);
  chargeRuntime(*Locals.Attached);
  return Locals.Attached;
}

void attachInvitedThread(uint32_t PreciseReads, ucontext_t &Interrupted) {
  Thread *Self = Locals.Attached = startThread(PreciseReads, &Interrupted);
  if (!Self)
    return warn(Warning::OutOfMemory);
  // The signal may have interrupted malloc. With a later key, the thread's
  // first probe watches for its end.
  if (EndKey < KeysInDescriptor)
    watchForEnd(Locals.Self = Self);
  chargeRuntime(*Self);
}

void withdrawThread(Thread &Self) {
  Self.Link.unshare();
  becomePrecise(Self);
  settle(Self);
  stopSamples(Self);
  afterWait(Self, false);
  closeAllCalls(Self);
  enter(Self, *Self.Measured.Tree.root().Entry.load());
  chargeRuntime(Self);
}

bool doThreadChores() {
  const ProfileLock Lock(0);
  if (!Lock)
    return false;
  if (TheThreads.hasEnding())
    sumEndedThreads();
  TheThreads.forEach([](Thread &Each) {
    if (Each.Life.isRunning())
      startAwaitedSamples(Each);
  });
  // Where there was one new thread there may soon be more.
  if (inviteUnattachedThreads())
    HelperThread::askForChores();
  return true;
}

void keepOnlyThisThread(uint32_t PreciseReads, uint64_t Start) {
  Thread *Self = Locals.Attached;
  TheThreads.keepOnly(Self);
  forgetWaiters(Self);
  WindowTable::noteFork();
  if (Self) {
    Self->Link.forgetTicker();
    startWaits(*Self, Self->Life.noteStart(), PreciseReads);
    // A child's CPU clock starts at the fork.
    Self->Life.EarlierCpuNs = Self->Life.UsageAtStart.CpuNs;
    // The tree starts empty, so the time that this takes does not depend on the
    // size of the parent's. Frames bring their paths over as they return.
    Window *Inherited = Self->Place.resolve(Locals.Current.load());
    Self->abandonRows();
    if (beginPrecise(*Self, PreciseReads, Start)) {
      Self->Place.park(ownWindow(*Self, Inherited));
      if (Self->Open.size())
        Self->Time.startLooking();
    } else {
      warn(Warning::OutOfMemory);
      TheThreads.keepOnly(Locals.Self = Locals.Attached = Self = nullptr);
      Locals.Current.store(WhileParked);
      Locals.Latch.store(latch::Closed);
    }
  }
  restartSamplesInChild(Self);
}

} // namespace dwell
