#include "rt/sampling/SampleHandler.h"

#include "rt/base/Identity.h"
#include "rt/sampling/HelperThread.h"
#include "rt/sampling/SampleSignal.h"
#include "rt/sampling/StackSamples.h"
#include "rt/sampling/Ticker.h"

namespace dwell {
namespace {

Atomic<bool> HasCheckedGap;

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

/// The first thread's first sample after libc displaced the handler stands for
/// all the samples that were ignored. It must not be given their time.
bool followsMissedSamples(const Thread &Self, SampleClock::Weights Time) {
  return SampleSignal::wasDisplaced() && Self.Life.Id == TheIdentity.Id &&
         !HasCheckedGap.exchange(true) && Time.sum() > LongestSampleGapNs;
}

Row &rowOfSample(Thread &Self) {
  const ThreadClock::Mode How = Self.Time.stamp().mode();
  Window *Seen = Locals.Current.load();
  if (How == ThreadClock::Aside)
    return Self.Measured.Tree.runtime();
  // A precise thread is always parked.
  return rowInSight(
      Self, How == ThreadClock::Ticking ? Seen : Self.Place.resolve(Seen));
}

/// One sample stands for all of a long system call, which may have begun while
/// the thread ticked and ended after it was made idle.
uint64_t unclockedPartOf(SampleClock::Weights Time, ThreadClock::Stamp Open) {
  if (Open.mode() == ThreadClock::Ticking)
    return Time.sum();
  if (Open.mode() != ThreadClock::Idle)
    return 0;
  const uint64_t Now = Clock::now();
  return since(Clock::toNs(since(Open.time(), Now), Now), Time.KernelNs);
}

/// Notes a sample that stands for \p Ns of unclocked time.
void addLook(Thread &Self, Row &Context, uint64_t Ns, bool AvoidsKernel) {
  LookTable &Looks = Self.Measured.Looks;
  const bool TicksItself = Self.Link.TicksItself.load();
  // Samples that miss the kernel's work are used only if there is nothing else.
  if (!AvoidsKernel || TicksItself)
    Looks.addLook(Context, LookTable::Sample, Ns);
  // Ticks may divide all of the CPU time, so their weights must cover all of
  // it. The sample is still only one look.
  if (!TicksItself && HelperThread::isLateToTick())
    Looks.add(Context, RowLooks::RunningNs, Ns);
}

} // namespace

SampleClock::Reading readCpuClocks(int ThreadId) {
  return {kernelClock(cpuClockOf(ThreadId, CpuClock::UserAndKernel)),
          kernelClock(cpuClockOf(ThreadId, CpuClock::User))};
}

/// The weights with which a sample in \p Context divides its time.
static SampleClock::Weights weightsIn(const Row &Context, Thread &Self,
                                      SampleClock::Weights Booked) {
  if (!functionOf(Context))
    return Self.SampleTime.evenedOut(Booked,
                                     kernelClock(cpuClockOf(Self.Life.Id)));
  Self.SampleTime.passOver();
  return Booked;
}

void takeSample(Thread &Self, const ucontext_t &Interrupted,
                bool AvoidsKernel) {
  const SampleClock::Weights Time =
      Self.SampleTime.next(readCpuClocks(Self.Life.Id));
  if (followsMissedSamples(Self, Time))
    return TheWarnings.addOnce(Warning::SamplesMissed);
  HelperThread::startIfPutOff();
  const bool IsTicking = Self.Time.isTicking();
  Row &Context = rowOfSample(Self);
  if (const uint64_t Ns = unclockedPartOf(Time, Self.Time.stamp());
      Ns && !TheStopwatch.isPaused())
    addLook(Self, Context, Ns, AvoidsKernel);
  tickBySample(Self, Time.sum());
  const SampleClock::Weights Own = weightsIn(Context, Self, Time);
  if (TheStopwatch.isPaused() || &Context == &Self.Measured.Tree.runtime())
    return;

  Row *Callee =
      recordSample(Self, Context, unwind(Self, Interrupted),
                   {Own.UserNs, AvoidsKernel ? 0 : Own.KernelNs,
                    followsSystemCall(Interrupted) ? SampleKind::SystemCall
                                                   : SampleKind::Fault});
  const uint64_t Now = Clock::now();
  const uint64_t Cycles = Clock::toCycles(min(Time.sum(), Second), Now);
  if (isUnknownPath(functionOf(Context))) {
    // Neither stretches nor ticks can tell what ran there.
    if (Callee)
      showLook(Self, {Callee, Time.sum(), 0, false}, Now, Cycles);
  } else if (TheTimeline.isOn() && !IsTicking && functionOf(Context)) {
    // A thread that ticks has its stacks from the ticks.
    TheTimeline.addStack(Self.Life.Id, Now, Cycles, Context,
                         Context.IsPathUnknown ? nullptr : Callee);
  }
}

void forgetMissedSamples() {
  HasCheckedGap.store(SampleSignal::wasDisplaced());
}

} // namespace dwell
