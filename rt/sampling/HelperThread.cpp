#include "rt/sampling/HelperThread.h"

#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "rt/base/Identity.h"
#include "rt/base/Settings.h"
#include "rt/rights/Rights.h"
#include "rt/rights/TaskLimits.h"
#include "rt/rights/UnseenFilters.h"
#include "rt/sampling/CheckpointPace.h"
#include "rt/sampling/CrashGuard.h"
#include "rt/sampling/HelperSleep.h"
#include "rt/sampling/HiddenThread.h"
#include "rt/sampling/Libpsx.h"
#include "rt/sampling/SampleSignal.h"
#include "rt/sampling/Sampler.h"
#include "rt/sampling/Ticker.h"
#include "rt/support/Filters.h"
#include "rt/threads/ProfileLock.h"

namespace dwell {
namespace {

/// The helper keeps no right for a whole second after the program gave it up.
constexpr uint64_t LongestSleepNs = 750 * Millisecond;
constexpr uint64_t RetryNs = 5 * Millisecond;
/// A process that had no room for a helper looks again after this long.
constexpr uint64_t RoomIntervalNs = 5 * Second;
constexpr uint64_t ChoreIntervalNs = 20 * Millisecond;

Ticker TheTicker;
HelperSleep TheSleep;
HelperThread::Duties TheDuties;
CheckpointPace Checkpoints;

Atomic<bool> IsRunning, IsAsleep;
/// When to try again after a helper could not start, or 0.
Atomic<uint64_t> RetryAtNs;
Atomic<int> Suspensions;
/// The id of the latest helper, which may have ended.
Atomic<int> HelperId;
/// The process that may start a helper. A vfork child has another id.
int OwnerId;

/// The helper is started only for ticks before this time.
Atomic<uint64_t> NotBeforeNs;
/// Whether a thread has asked for chores since they were last done, and whether
/// the helper will look at that soon.
Atomic<bool> AreChoresWanted, AreChoresWatched;

/// The thread that started the latest helper.
int StarterId;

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

/// Returns false if the profile is in use. With \p IsLast it skips none.
bool checkpoint(bool IsLast) {
  const ProfileLock Lock(0);
  if (!Lock)
    return false;
  const uint64_t CpuNs = kernelClock(CLOCK_THREAD_CPUTIME_ID);
  const uint64_t Counts = TheDuties.SumCounts();
  if (!IsLast && Checkpoints.maySkip(Clock::monotonicNs(), Counts)) {
    Checkpoints.postpone(Clock::monotonicNs());
  } else {
    const uint64_t Bytes = TheDuties.Checkpoint();
    Checkpoints.noteWritten(
        Clock::monotonicNs(), Counts,
        {kernelClock(CLOCK_THREAD_CPUTIME_ID) - CpuNs, Bytes});
  }
  TheTicker.excuseCost();
  return true;
}

/// Returns how many nanoseconds it is until the next checkpoint.
uint64_t checkpointIfDue() {
  if (!Checkpoints.untilDue(Clock::monotonicNs()) &&
      !checkpoint(/*IsLast=*/false))
    return RetryNs;
  return Checkpoints.untilDue(Clock::monotonicNs());
}

/// A helper that ends for a change of credentials is started again by the next
/// thread that runs probes, and inherits the new ones.
bool mustEnd(RightsWatch &Rights) {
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
void endProcessIfAlone() {
  int WaitStatus;
  if (!isLastThread(WaitStatus))
    return;
  checkpoint(/*IsLast=*/true);
  if (WIFSIGNALED(WaitStatus))
    kernelCall(SYS_kill, processId(), SIGKILL);
  kernelCall(SYS_exit_group, WEXITSTATUS(WaitStatus));
}

/// Returns the time until the next look at the program's rights and its
/// samples' handler. Unprofiled code is likeliest to change either early on.
/// A call into libpsx lasts until the next look.
uint64_t checkIntervalNs(uint64_t AgeNs) {
  return clamp(hasLibpsx() ? 0 : AgeNs / 4, 20 * Millisecond, LongestSleepNs);
}

/// Returns how many nanoseconds it is until chores are next due. They are also
/// done, without being asked for, when \p IsCheckDue.
uint64_t choresIfDue(uint64_t NowNs, bool IsCheckDue) {
  static uint64_t DueNs;
  if (AreChoresWanted.load() && !AreChoresWatched.exchange(true))
    DueNs = NowNs + ChoreIntervalNs;
  const bool IsDue = AreChoresWatched.load() && NowNs >= DueNs;
  if (IsDue) {
    DueNs = NowNs + ChoreIntervalNs;
    AreChoresWatched.exchange(false);
    AreChoresWatched.store(AreChoresWanted.exchange(false));
  }
  if ((IsDue || IsCheckDue) && !TheDuties.Chores()) {
    AreChoresWatched.store(true);
    DueNs = NowNs + RetryNs;
  }
  return AreChoresWatched.load() ? since(NowNs, DueNs) : UINT64_MAX;
}

void run() {
  HelperId.store(threadId());
  kernelCall(SYS_prctl, PR_SET_NAME, abi::ThreadName);
  TheSleep.begin();
  // With the default slack, the kernel would fire the helper's timer together
  // with those of the program's sleeps, and ticks would favour their ends.
  optionalKernelCall(SYS_prctl, PR_SET_TIMERSLACK, 1);
  askToRunPromptly();
  RightsWatch Rights(StarterId);
  const uint64_t StartedNs = Clock::monotonicNs();
  abi::Request Asked;
  bool IsAsked = false;
  for (uint64_t CheckDueNs = StartedNs + checkIntervalNs(0);;) {
    const uint32_t Seen = TheSleep.numWakes();
    const uint64_t NowNs = Clock::monotonicNs();
    // The check before a suspension finds a filter that would forbid the
    // restart.
    const bool IsSuspended = Suspensions.load();
    const bool IsCheckDue = IsSuspended || IsAsked || NowNs >= CheckDueNs ||
                            !Checkpoints.untilDue(NowNs);
    if (IsCheckDue) {
      if (mustEnd(Rights) || IsSuspended)
        break;
      CheckDueNs = NowNs + checkIntervalNs(NowNs - StartedNs);
    }
    SampleSignal::reclaim();
    if (IsAsked) {
      IsAsked = !TheDuties.Serve(Asked);
      TheTicker.excuseCost();
    }
    const uint64_t UntilDuty =
        min(choresIfDue(NowNs, IsCheckDue), checkpointIfDue());
    const uint64_t UntilTick = TheTicker.tickIfDue();
    IsAsleep.exchange(UntilTick == UINT64_MAX);
    if (UntilTick == UINT64_MAX && TheTicker.hasWork())
      continue;
    if (IsAsked)
      sleepFor(min(UntilTick, RetryNs));
    else
      IsAsked = TheSleep.sleep(
          Seen, min(min(UntilTick, UntilDuty), CheckDueNs - NowNs), Asked);
    if (UntilTick == UINT64_MAX && TheSleep.numWakes() == Seen)
      endProcessIfAlone();
  }
  IsRunning.exchange(false);
  AreChoresWatched.store(false);
  TheTicker.recallAll();
}

/// Returns false if the last helper is still there after two seconds.
bool waitUntilGone() {
  const uint64_t Deadline = Clock::monotonicNs() + 2 * Second;
  while (HelperId.load() && threadExists(HelperId.load())) {
    if (Clock::monotonicNs() > Deadline)
      return false;
    sleepFor(Millisecond / 20);
  }
  HelperId.store(0);
  return true;
}

bool mayRun() {
  const uint64_t RetryAt = RetryAtNs.load();
  return OwnerId && !Suspensions.load() &&
         (!RetryAt || Clock::monotonicNs() >= RetryAt);
}

bool start() {
  if (IsRunning.load())
    return true;
  if (!mayRun() || processId() != OwnerId)
    return false;
  const SignalsBlocked Inherited;
  if (!IsRunning.replace(false, true))
    return true;
  int Id = 0;
  const bool IsGone = waitUntilGone();
  const bool IsTight =
      IsGone && !hasRoomForHelper(TheIdentity.IsForked, /*IsRunning=*/false);
  if (IsGone && !IsTight) {
    noticeUnseenFilters();
    StarterId = threadId();
    Id = startHiddenThread(run);
  }
  if (Id > 0) {
    HelperId.store(Id);
    RetryAtNs.store(0);
    return true;
  }
  TheWarnings.addOnce(IsTight ? Warning::NoRoomForHelper
                      : sandboxAllowsHiddenThread()
                          ? Warning::NoHelperThread
                          : Warning::NoHelperInSandbox);
  RetryAtNs.store(IsTight ? Clock::monotonicNs() + RoomIntervalNs : UINT64_MAX);
  IsRunning.store(false);
  return false;
}

/// Starts the thread if it has stopped. Checkpoints and requests need it even
/// when no thread needs ticks.
void revive() {
  if (TheSettings.wantsThread() && !IsRunning.load() &&
      Clock::monotonicNs() >= NotBeforeNs.load())
    start();
}

/// A child that waits runs no probe that could start the helper, and could not
/// be recorded.
void beforeWait() {
  if (NotBeforeNs.load() && NotBeforeNs.exchange(0))
    revive();
}

void onActivity() {
  CrashGuard::releaseIfLeft();
  SamplesPaused::endIfLeft();
  SampleSignal::reclaim();
  revive();
}

bool mayTick(Thread &Dense) {
  startAwaitedSamples(Dense);
  return mayRun() || Dense.SampleTimer.load();
}

bool enlist(Thread &Dense) {
  Dense.Link.TicksItself.store(!mayRun());
  if (Dense.Link.TicksItself.load())
    return Dense.SampleTimer.load();
  TheTicker.enlist(Dense);
  // A set-uid program only counts, so it takes the fast path with no ticks.
  if (TheSettings.IsPrivileged)
    return true;
  if (!start())
    return false;
  if (IsAsleep.load())
    TheSleep.wake();
  return true;
}

} // namespace

void HelperThread::setUp(Duties ToDo) {
  TheDuties = ToDo;
  OwnerId = processId();
  Checkpoints.start(Clock::monotonicNs(), TheSettings.IntervalNs);
  revive();
}

TickSource HelperThread::tickSource() {
  return {mayTick, enlist, onActivity, beforeWait};
}

void HelperThread::startIfPutOff() {
  if (NotBeforeNs.load() && Clock::monotonicNs() >= NotBeforeNs.load() &&
      NotBeforeNs.exchange(0))
    revive();
}

bool HelperThread::askForChores() {
  if (!IsRunning.load())
    return false;
  AreChoresWanted.exchange(true);
  if (!AreChoresWatched.load())
    TheSleep.wake();
  return true;
}

void HelperThread::suspend() {
  if (processId() != OwnerId)
    return;
  Suspensions.fetchAdd(1);
  TheSleep.wake();
  waitUntilGone();
}

void HelperThread::resume() {
  if (processId() == OwnerId && Suspensions.fetchAdd(-1) == 1)
    revive();
}

void HelperThread::runInstead(void (*Body)()) {
  suspend();
  if (const int Id = HelperId.load() ? 0 : startHiddenThread(Body); Id > 0)
    while (threadExists(Id))
      sleepFor(Millisecond / 10);
  resume();
}

void HelperThread::keepTicking() {
  if (threadId() == HelperId.load())
    TheTicker.tickIfDue();
}

void HelperThread::postponeCheckpoint() {
  Checkpoints.postpone(Clock::monotonicNs());
}

void HelperThread::restartInChild(uint64_t DelayNs) {
  TheTicker.forgetAll();
  TheSleep.forgetSleeper();
  IsRunning.store(false);
  RetryAtNs.store(0);
  Suspensions.store(0);
  HelperId.store(0);
  AreChoresWatched.store(false);
  NotBeforeNs.store(DelayNs ? Clock::monotonicNs() + DelayNs : 0);
  setUp(TheDuties);
}

} // namespace dwell
