#include "rt/sampling/HelperLoop.h"

#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "rt/base/Identity.h"
#include "rt/base/Settings.h"
#include "rt/rights/TaskLimits.h"
#include "rt/sampling/HiddenThread.h"
#include "rt/sampling/Libpsx.h"
#include "rt/sampling/SampleSignal.h"
#include "rt/support/Filters.h"
#include "rt/threads/ProfileLock.h"

namespace dwell {
namespace {

using Job = HelperSchedule::Job;

/// A job that found the profile in use is tried again after this long.
constexpr uint64_t RetryNs = 5 * Millisecond;
constexpr uint64_t ChoreIntervalNs = 20 * Millisecond;

/// Asks for the shortest time slice, with which a thread that wakes on a busy
/// core runs at once. A late tick would land on whatever call the program next
/// blocks in. Kernels before 6.12 ignore the request.
void askToRunPromptly() {
  struct {
    uint32_t Size, Policy;
    uint64_t Flags;
    int32_t Nice;
    uint32_t Priority;
    uint64_t RuntimeNs, DeadlineNs, PeriodNs;
  } Attributes = {};
  if (optionalKernelCall(SYS_sched_getattr, 0, &Attributes, sizeof Attributes,
                         0) ||
      Attributes.Policy != SCHED_OTHER)
    return;
  Attributes.RuntimeNs = Millisecond / 10;
  optionalKernelCall(SYS_sched_setattr, 0, &Attributes, 0);
}

} // namespace

void HelperLoop::setUp(const HelperThread::Duties &ToDo) {
  Duties = ToDo;
  Checkpoints.start(Clock::monotonicNs(), TheSettings.IntervalNs);
}

void HelperLoop::restartInChild() {
  abandon(Ticks);
  Sleep.forgetSleeper();
  Chores.store(Unplanned);
  Checkpoints.start(Clock::monotonicNs(), TheSettings.IntervalNs);
}

void HelperLoop::wakeForTicks() {
  if (HasStoppedTicking.load())
    Sleep.wake();
}

void HelperLoop::askForChores() {
  if (Chores.exchange(Wanted) == Unplanned)
    Sleep.wake();
}

void HelperLoop::postponeCheckpoint() {
  Checkpoints.postpone(Clock::monotonicNs());
}

/// Returns false if the profile is in use. With \p IsLast it skips none.
bool HelperLoop::checkpoint(bool IsLast) {
  const ProfileLock Lock(0);
  if (!Lock)
    return false;
  const uint64_t CpuNs = kernelClock(CLOCK_THREAD_CPUTIME_ID);
  const uint64_t Counts = Duties.SumCounts();
  if (!IsLast && Checkpoints.maySkip(Clock::monotonicNs(), Counts)) {
    Checkpoints.postpone(Clock::monotonicNs());
  } else {
    const uint64_t Bytes = Duties.Checkpoint();
    Checkpoints.noteWritten(
        Clock::monotonicNs(), Counts,
        {kernelClock(CLOCK_THREAD_CPUTIME_ID) - CpuNs, Bytes});
  }
  return true;
}

/// A helper that ends for a change of credentials is started again by the next
/// thread that runs probes, and inherits the new ones.
bool HelperLoop::mustEnd(RightsWatch &Rights) {
  const RightsWatch::Change Seen = Rights.check();
  if (Seen == RightsWatch::Change::Filter) {
    TheFilters.setHasUnknown(true);
    TheWarnings.addOnce(Warning::UnknownSandbox);
    if (TheSettings.IntervalNs)
      checkpoint(/*IsLast=*/true);
  }
  return Seen != RightsWatch::Change::None || isAwaitedByLibpsx() ||
         !hasRoomForHelper(TheIdentity.IsForked, /*IsRunning=*/true);
}

/// The program's threads can end without libc's knowledge: by the exit system
/// call, or by a seccomp filter that kills one thread. The helper must not keep
/// the process alive after the last of them.
void HelperLoop::endProcessIfAlone() {
  int WaitStatus;
  if (!isLastThread(WaitStatus))
    return;
  checkpoint(/*IsLast=*/true);
  if (WIFSIGNALED(WaitStatus))
    kernelCall(SYS_kill, processId(), SIGKILL);
  kernelCall(SYS_exit_group, WEXITSTATUS(WaitStatus));
}

/// Chores stay planned for one round after the last wish for them, so that a
/// stream of short threads need not wake the helper.
void HelperLoop::doChores(HelperSchedule &Jobs, uint64_t NowNs,
                          bool AreDueAnyway) {
  if (!Jobs.isPlanned(Job::Chores) && Chores.load() != Unplanned)
    Jobs.plan(Job::Chores, NowNs, ChoreIntervalNs);
  if (Jobs.isDue(Job::Chores, NowNs)) {
    const bool IsLastRound = Chores.replace(Planned, Unplanned);
    if (!IsLastRound)
      Chores.exchange(Planned);
    Jobs.plan(Job::Chores, NowNs,
              IsLastRound ? HelperSchedule::Never : ChoreIntervalNs);
  } else if (!AreDueAnyway) {
    return;
  }
  if (!Duties.Chores())
    Jobs.plan(Job::Chores, NowNs, RetryNs);
}

void HelperLoop::run(HelperStatus &Status, int StarterId) {
  kernelCall(SYS_prctl, PR_SET_NAME, abi::ThreadName);
  Sleep.begin();
  // With the default slack, the kernel would fire the helper's timer together
  // with those of the program's sleeps, and ticks would favour their ends.
  optionalKernelCall(SYS_prctl, PR_SET_TIMERSLACK, 1);
  askToRunPromptly();
  RightsWatch Rights(StarterId);
  HelperSchedule Jobs(Clock::monotonicNs());
  abi::Request Asked;
  for (;;) {
    const uint32_t Wakes = Sleep.numWakes();
    const uint64_t NowNs = Clock::monotonicNs();
    // Another thread's dump may have put the checkpoint off.
    Jobs.plan(Job::Checkpoint, NowNs, Checkpoints.untilDue(NowNs));

    // The check before a suspension finds a filter that would forbid the
    // restart.
    const bool IsSuspended = Status.isSuspended();
    const bool Checks = IsSuspended || Jobs.needsCheck(NowNs);
    if (Checks) {
      if (mustEnd(Rights) || IsSuspended)
        break;
      // A call into libpsx lasts until the next check.
      Jobs.planCheck(NowNs, /*IsUrgent=*/hasLibpsx());
    }
    SampleSignal::reclaim();
    if (Jobs.isDue(Job::Request, NowNs))
      Jobs.plan(Job::Request, NowNs,
                Duties.Serve(Asked) ? HelperSchedule::Never : RetryNs);
    doChores(Jobs, NowNs, /*AreDueAnyway=*/Checks);
    if (Jobs.isDue(Job::Checkpoint, NowNs))
      Jobs.plan(Job::Checkpoint, NowNs,
                checkpoint(/*IsLast=*/false)
                    ? Checkpoints.untilDue(Clock::monotonicNs())
                    : RetryNs);
    Jobs.plan(Job::Tick, NowNs, Ticks.tickIfDue());

    const bool IsTicking = Jobs.isPlanned(Job::Tick);
    HasStoppedTicking.exchange(!IsTicking);
    if (!IsTicking && Ticks.hasWork())
      continue;
    // A second request stays with the kernel until the first has been served.
    if (Jobs.isPlanned(Job::Request))
      sleepFor(Jobs.untilNextJob(NowNs));
    else if (Sleep.sleep(Wakes, Jobs.untilNextJob(NowNs), Asked))
      Jobs.plan(Job::Request, NowNs, 0);
    if (!IsTicking && Sleep.numWakes() == Wakes)
      endProcessIfAlone();
  }
  Status.noteEnd();
  Ticks.recallAll();
}

} // namespace dwell
