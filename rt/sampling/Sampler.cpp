#include "rt/sampling/Sampler.h"

#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <time.h>

#include "rt/base/Identity.h"
#include "rt/sampling/HelperThread.h"
#include "rt/sampling/Libpsx.h"
#include "rt/sampling/Modules.h"
#include "rt/sampling/SampleSignal.h"
#include "rt/sampling/Ticker.h"
#include "rt/support/Filters.h"

namespace dwell {
namespace {

/// It is shorter than any kernel's tick, so the timer fires at each.
constexpr long IntervalNs = Millisecond / 2;
/// Without a long system call, two samples are never this far apart.
constexpr uint64_t LongestGapNs = 25 * Millisecond;

/// Each timer takes one of the user's queued signals, of which the program must
/// still get its share.
uint64_t MaxTimers;
Atomic<uint64_t> NumTimers;
size_t SmallestStackBytes;
Atomic<bool> HasCheckedGap;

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

uintptr_t addressOf(const ucontext_t &Interrupted) {
#ifdef __x86_64__
  return Interrupted.uc_mcontext.gregs[REG_RIP];
#else
  return Interrupted.uc_mcontext.pc;
#endif
}

bool followsSystemCall(const ucontext_t &Interrupted) {
  const uintptr_t Address = addressOf(Interrupted);
#ifdef __x86_64__
  // The instruction leaves its own end in rcx. A call that is to be restarted
  // points at its start, two bytes before.
  const uintptr_t End = Interrupted.uc_mcontext.gregs[REG_RCX];
  return End == Address || End == Address + 2;
#else
  // The page before may not be mapped.
  constexpr uint32_t SupervisorCall = 0xd4000001;
  return Address % 4096 &&
         reinterpret_cast<const uint32_t *>(Address)[-1] == SupervisorCall;
#endif
}

SampleClock::Reading readCpuClocks(int ThreadId) {
  return {kernelClock(cpuClockOf(ThreadId, CpuClock::UserAndKernel)),
          kernelClock(cpuClockOf(ThreadId, CpuClock::User)),
          kernelClock(cpuClockOf(ThreadId))};
}

bool stopIfTooSmall(Thread &Self, const stack_t &Stack) {
  if (!Stack.ss_size || Stack.ss_size >= SmallestStackBytes)
    return false;
  stopSamples(Self);
  warn(Warning::SmallSignalStack);
  return true;
}

/// The first thread's first sample after libc displaced the handler stands for
/// all the samples that were ignored. It must not be given their time.
bool followsMissedSamples(const Thread &Self, SampleClock::Weights Time) {
  return SampleSignal::wasDisplaced() && Self.Life.Id == TheIdentity.Id &&
         !HasCheckedGap.exchange(true) &&
         Time.UserNs + Time.KernelNs > LongestGapNs;
}

/// Returns the row of \p Owner if \p Context has called it and it is not
/// current: it is on a brief path, or just outside its probes.
Row *calleeAt(const Row &Context, const Site *Owner) {
  if (!Owner || Owner == functionOf(Context))
    return nullptr;
  const Row *Call = CallTree::findChild(Context, *Owner);
  return Call ? Call->Context : nullptr;
}

void takeSample(const ucontext_t &Interrupted) {
  Thread *Self = Locals.Attached;
  if (!Self || !Self->SampleTimer.load() ||
      stopIfTooSmall(*Self, Interrupted.uc_stack))
    return;
  const SampleClock::Weights Time =
      Self->SampleTime.next(readCpuClocks(Self->Life.Id));
  if (followsMissedSamples(*Self, Time))
    return TheWarnings.addOnce(Warning::SamplesMissed);
  HelperThread::startIfPutOff();
  tickBySample(*Self, Time.UserNs + Time.KernelNs);
  const Window &Current = *Self->Place.resolve(Locals.Current.load());
  if (TheStopwatch.isPaused() || !Self->Windows.owns(Current))
    return;
  Row &Context = *Current.Context.load();
  // Time with no profiled function on the stack is not recorded.
  if (!functionOf(Context))
    return;

  UnwindIndex Index;
  const Instruction Where = locate(addressOf(Interrupted), Index);
  Row *Callee =
      Where.In ? calleeAt(Context, ownerOf(*Where.In, Index, Where.Address))
               : nullptr;
  // A thread that ticks has its stacks from the ticks.
  if (TheTimeline.isOn() && !Self->Time.isTicking()) {
    const uint64_t Now = Clock::now();
    TheTimeline.addStack(
        Self->Life.Id, Now,
        Clock::toCycles(min(Time.UserNs + Time.KernelNs, Second), Now), Context,
        Callee);
  }
  auto Add = [&](SampleKind Kind, uint64_t Ns) {
    if (Ns)
      Self->Measured.Samples.add(Context, Callee, Where, Kind, 1, Ns,
                                 TheStopwatch.epoch());
  };
  Add(SampleKind::Program, Time.UserNs);
  if (Time.KernelNs)
    Add(followsSystemCall(Interrupted) ? SampleKind::SystemCall
                                       : SampleKind::Fault,
        Time.KernelNs);
}

} // namespace

void setUpSamples() {
  const char *&WhyNot = TheSettings.WhyNoSamples;
  if (!WhyNot && !kernelDefersTimers())
    WhyNot = no_samples::OldKernel;
  if (!WhyNot && hasLibpsx())
    WhyNot = no_samples::Libpsx;
  if (!WhyNot && !SampleSignal::install(takeSample))
    WhyNot = no_samples::NoHandler;
  if (WhyNot)
    return;
  rlimit Queued = {};
  kernelCall(SYS_prlimit64, 0, RLIMIT_SIGPENDING, 0, &Queued);
  MaxTimers = Queued.rlim_cur / 4;
  // The stack must hold the kernel's frames for two signals, and two handlers.
  // Kernels that do not give the size of a frame need less than 4 KiB for it.
  constexpr unsigned long FrameSizeKey = 51;
  const size_t FrameBytes = getauxval(FrameSizeKey);
  SmallestStackBytes = 2 * (FrameBytes ? FrameBytes : 4096) + 4096;
}

bool sandboxAllowsSamples() {
  static constexpr KernelCall Needed[] = {{SYS_rt_sigreturn, {}},
                                          {SYS_clock_gettime, {cpuClockOf(1)}}};
  return TheFilters.allow(Needed);
}

namespace {

/// Any thread may call it. \p IsNew says that the thread has only just begun.
void startTimer(Thread &Self, bool IsNew) {
  if (TheSettings.WhyNoSamples)
    return;
  SampleSignal::reclaim();
  const int ThreadId = Self.Life.Id;
  const sigevent Event = SampleSignal::eventFor(ThreadId);
  int Timer;
  if (NumTimers.fetchAdd(1) >= MaxTimers || TheFilters.hasUnknown() ||
      !sandboxAllowsSamples() ||
      kernelCall(SYS_timer_create,
                 cpuClockOf(ThreadId, CpuClock::UserAndKernel), &Event,
                 &Timer)) {
    NumTimers.fetchAdd(-1);
    return warn(threadExists(ThreadId) ? Warning::NoSampleTimer
                                       : Warning::ShortThreads);
  }
  // Programs with many short threads notice each system call here. No timer
  // interrupt is likely to have found a thread that has hardly run.
  const uint64_t UsedNs = Self.Life.UsageAtStart.CpuNs;
  Self.SampleTime.start(IsNew && UsedNs < Millisecond / 4
                            ? SampleClock::Reading{0, 0, UsedNs}
                            : readCpuClocks(ThreadId));
  Self.SampleTimer.store(Timer + 1);
  const itimerspec EachTick = {{0, IntervalNs}, {0, IntervalNs}};
  kernelCall(SYS_timer_settime, Timer, 0, &EachTick, 0);
}

/// The stack is checked first, since deleting a timer may leave its signal
/// pending.
void startOwnTimer(Thread &Self, bool IsNew) {
  stack_t Present = {};
  if (!TheSettings.WhyNoSamples)
    kernelCall(SYS_sigaltstack, 0, &Present);
  if (!stopIfTooSmall(Self, Present))
    startTimer(Self, IsNew);
}

} // namespace

void startSamples(Thread &Self) { startOwnTimer(Self, /*IsNew=*/true); }

void resumeSamples(Thread &Self) { startOwnTimer(Self, /*IsNew=*/false); }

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
    NumTimers.fetchAdd(-1);
  }
  // With no more ticks to come, its next FinishCall must make it precise.
  if (Sampled.Link.TicksItself.load())
    Sampled.Link.closeGate();
}

void expectSignalStack(Thread &Self, const stack_t *Wanted) {
  if (TheSettings.WhyNoSamples || !isReadable(Wanted, sizeof *Wanted) ||
      Wanted->ss_size >= SmallestStackBytes)
    return;
  // A trial shows whether the kernel will refuse the request. A large stack
  // gets none: it may be the one in use, and then could not be taken back.
  const SignalsBlocked Blocked;
  stack_t Present, Granted;
  if (!kernelCall(SYS_sigaltstack, Wanted, &Present) &&
      !kernelCall(SYS_sigaltstack, &Present, &Granted))
    stopIfTooSmall(Self, Granted);
}

void restartSamplesInChild(Thread *Self) {
  NumTimers.store(0);
  HasCheckedGap.store(SampleSignal::wasDisplaced());
  if (!Self)
    return;
  Self->SampleTimer.store(0);
  Self->AwaitsTimer.store(false);
  startSamples(*Self);
}

} // namespace dwell
