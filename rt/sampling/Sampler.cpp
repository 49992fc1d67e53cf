#include "rt/sampling/Sampler.h"

#include <sys/utsname.h>
#include <time.h>

#include "rt/base/Identity.h"
#include "rt/rights/TimerQuota.h"
#include "rt/sampling/Libpsx.h"
#include "rt/sampling/SampleHandler.h"
#include "rt/sampling/SampleSignal.h"
#include "rt/sampling/StackSamples.h"
#include "rt/sampling/ThreadFinder.h"
#include "rt/support/Checks.h"
#include "rt/support/Filters.h"
#include "rt/threads/ProfileLock.h"
#include "rt/threads/Registry.h"
#include "rt/threads/Stretches.h"

namespace dwell {
namespace {

/// It is shorter than any kernel's tick, so the timer fires at each.
constexpr long IntervalNs = Millisecond / 2;

Atomic<bool> AvoidsKernel;
void (*AttachInvited)(ucontext_t &);

/// Older kernels send a CPU timer's signal from the interrupt. It can then be
/// pending when a system call is about to block, which fails with EINTR.
bool kernelDefersTimers() {
#ifdef __x86_64__
  constexpr uint64_t FirstMinor = 9;
#else
  constexpr uint64_t FirstMinor = 16;
#endif
  utsname Machine;
  if (kernelCall(SYS_uname, &Machine))
    return false;
  Text Release = Machine.release;
  const uint64_t Major = Release.takeNumber();
  return Major > 5 ||
         (Major == 5 && Release.after(".").takeNumber() >= FirstMinor);
}

void onSignal(ucontext_t &Interrupted) {
  DWELL_CHECK(areSignalsBlocked());
  Thread *Self = Locals.Attached;
  if (!Self)
    return AttachInvited(Interrupted);
  if (!Self->SampleTimer.load())
    return;
  // Code that bypasses libc has changed the stack.
  if (!Self->HandlerStack.isOwn(Interrupted.uc_stack) &&
      !Self->PausedOn.ss_size &&
      !Self->HandlerStack.installFromHandler(Interrupted.uc_stack))
    return stopSamplesForStack(*Self);
  takeSample(*Self, Interrupted, AvoidsKernel.load());
}

/// Makes the timer fire at the first tick after the last sample, which may be
/// at once.
void arm(Thread &Sampled) {
  const int Timer = Sampled.SampleTimer.load();
  if (!Timer || Sampled.PausedOn.ss_size)
    return;
  const SampleClock::Reading &Last = Sampled.SampleTime.last();
  const uint64_t DueNs =
      (AvoidsKernel.load() ? Last.UserNs : Last.BookedNs) + IntervalNs;
  const itimerspec EachTick = {{0, IntervalNs}, toTimespec(DueNs)};
  kernelCall(SYS_timer_settime, Timer - 1, TIMER_ABSTIME, &EachTick, 0);
}

/// Like arm, but the time since the last sample goes to none.
void armAfresh(Thread &Sampled) {
  if (!Sampled.SampleTimer.load() || Sampled.PausedOn.ss_size)
    return;
  Sampled.SampleTime.start(readCpuClocks(Sampled.Life.Id));
  arm(Sampled);
}

/// Any thread may call it. \p IsNew says that the thread has only just begun.
void startTimer(Thread &Self, bool IsNew) {
  if (TheSettings.WhyNoSamples)
    return;
  SampleSignal::reclaim();
  const int ThreadId = Self.Life.Id;
  const sigevent Event = SampleSignal::eventFor(ThreadId);
  const CpuClock Which =
      AvoidsKernel.load() ? CpuClock::User : CpuClock::UserAndKernel;
  int Timer;
  if (TheFilters.hasUnknown() || !sandboxAllowsSamples() ||
      !TheTimerQuota.hasRoom() ||
      kernelCall(SYS_timer_create, cpuClockOf(ThreadId, Which), &Event, &Timer))
    return warn(threadExists(ThreadId) ? Warning::NoSampleTimer
                                       : Warning::ShortThreads);
  TheTimerQuota.noteCreated();
  // Programs with many short threads notice each system call here. No timer
  // interrupt is likely to have found a thread that has hardly run.
  const uint64_t UsedNs = Self.Life.UsageAtStart.CpuNs;
  Self.SampleTime.start(IsNew && UsedNs < Millisecond / 4
                            ? SampleClock::Reading{}
                            : readCpuClocks(ThreadId));
  Self.SampleTimer.store(Timer + 1);
  arm(Self);
}

} // namespace

void setUpSamples(void (*Attach)(ucontext_t &)) {
  AttachInvited = Attach;
  const char *&WhyNot = TheSettings.WhyNoSamples;
  if (!WhyNot && !kernelDefersTimers())
    WhyNot = no_samples::OldKernel;
  if (!WhyNot && hasLibpsx())
    WhyNot = no_samples::Libpsx;
  if (!WhyNot && !SampleSignal::install(onSignal))
    WhyNot = no_samples::NoHandler;
  RecordWait = recordWait;
}

bool sandboxAllowsSamples() {
  static constexpr KernelCall Needed[] = {{SYS_rt_sigreturn, {}},
                                          {SYS_clock_gettime, {cpuClockOf(1)}},
                                          {SYS_sigaltstack, {}},
                                          {SYS_timer_settime, {}}};
  return TheFilters.allow(Needed);
}

void startSamples(Thread &Self, bool HasStack) {
  DWELL_CHECK(areSignalsBlocked());
  if (TheSettings.WhyNoSamples)
    return;
  if (!HasStack) {
    // The thread's first probe may be in a handler on the program's stack.
    stack_t Present = {};
    kernelCall(SYS_sigaltstack, 0, &Present);
    if (!(Present.ss_flags & SS_ONSTACK))
      return stopSamplesForStack(Self);
    Self.PausedOn = Present;
  }
  startTimer(Self, /*IsNew=*/true);
}

void startAwaitedSamples(Thread &Sampled) {
  if (Sampled.AwaitsTimer.load() && Sampled.AwaitsTimer.exchange(false))
    startTimer(Sampled, /*IsNew=*/false);
}

void stopSamples(Thread &Sampled) {
  Sampled.AwaitsTimer.store(false);
  // In the child of a fork that dwell did not see, the id may be the program's.
  if (!Sampled.SampleTimer.load() || processId() != TheIdentity.Id)
    return;
  if (const int Timer = Sampled.SampleTimer.exchange(0)) {
    kernelCall(SYS_timer_delete, Timer - 1);
    TheTimerQuota.noteDeleted();
  }
  // With no more ticks to come, its next FinishCall must make it precise.
  if (Sampled.Link.TicksItself.load())
    Sampled.Link.closeLatch();
}

void stopSamplesForStack(Thread &Self) {
  stopSamples(Self);
  if (!TheSettings.WhyNoSamples)
    TheWarnings.addOnce(Warning::ForeignSignalStack);
}

void stopAllSamples() {
  const ProfileLock Lock;
  withdrawInvitations();
  TheThreads.forEach([](Thread &Each) {
    Each.WasSampled = Each.SampleTimer.load() || Each.AwaitsTimer.load();
    stopSamples(Each);
  });
}

void restartAllSamples() {
  const ProfileLock Lock;
  TheThreads.forEach([](Thread &Each) {
    if (Each.WasSampled && Each.Life.isRunning() && !Each.SampleTimer.load())
      startTimer(Each, /*IsNew=*/false);
    Each.WasSampled = false;
  });
}

void avoidKernelSamples() {
  if (TheSettings.WhyNoSamples || AvoidsKernel.load())
    return;
  stopAllSamples();
  AvoidsKernel.store(true);
  TheWarnings.addOnce(Warning::NoKernelSamples);
  restartAllSamples();
}

SamplesPaused::SamplesPaused(Thread *Self, uintptr_t Low, uintptr_t High,
                             uintptr_t Address)
    : Self(Self), Outer(), Address(Address) {
  if (!Self)
    return;
  Outer = Self->PausedOn;
  Self->PausedOn = {reinterpret_cast<void *>(Low), 0, High - Low};
  // Otherwise the helper could start the timer during the pause.
  startAwaitedSamples(*Self);
  const itimerspec Never = {};
  if (const int Timer = Self->SampleTimer.load(); Timer && !Outer.ss_size)
    kernelCall(SYS_timer_settime, Timer - 1, 0, &Never, 0);
}

SamplesPaused::~SamplesPaused() {
  if (!Self)
    return;
  Self->PausedBelow = reinterpret_cast<uintptr_t>(Self->PausedOn.ss_sp) +
                      Self->PausedOn.ss_size;
  Self->PausedOn = Outer;
  Self->PausedIn = Address;
  if (Address)
    arm(*Self);
  else
    armAfresh(*Self);
  Self->PausedIn = 0;
}

void SamplesPaused::endIfLeft() {
  Thread *Self = Locals.Attached;
  // The caller's frames may reach as deep as the pause's did, so this can take
  // several tries.
  if (DWELL_LIKELY(!Self || !Self->PausedOn.ss_size) ||
      isWithin(Self->PausedOn,
               reinterpret_cast<uintptr_t>(__builtin_frame_address(0))))
    return;
  const SignalsBlocked Blocked;
  if (!Self->HandlerStack.install())
    return;
  Self->PausedOn = {};
  const uint64_t BeforeNs = Self->SampleTime.last().BookedNs;
  armAfresh(*Self);
  if (Self->SampleTime.last().BookedNs - BeforeNs > LongestSampleGapNs)
    TheWarnings.addOnce(Warning::SamplesMissed);
}

void restartSamplesInChild(Thread *Self) {
  TheTimerQuota.restartInChild();
  forgetInvitations();
  forgetMissedSamples();
  if (AvoidsKernel.load())
    TheWarnings.addOnce(Warning::NoKernelSamples);
  if (!Self || TheSettings.WhyNoSamples)
    return;
  Self->SampleTimer.store(0);
  Self->AwaitsTimer.store(false);
  if (Self->PausedOn.ss_size || Self->HandlerStack.install())
    startTimer(*Self, /*IsNew=*/true);
  else
    stopSamplesForStack(*Self);
}

} // namespace dwell
