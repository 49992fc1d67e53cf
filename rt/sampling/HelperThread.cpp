#include "rt/sampling/HelperThread.h"

#include "rt/base/Identity.h"
#include "rt/base/Settings.h"
#include "rt/base/Streak.h"
#include "rt/rights/TaskLimits.h"
#include "rt/rights/UnseenFilters.h"
#include "rt/sampling/CrashGuard.h"
#include "rt/sampling/HelperLoop.h"
#include "rt/sampling/HiddenThread.h"
#include "rt/sampling/SampleSignal.h"
#include "rt/sampling/Sampler.h"
#include "rt/support/Checks.h"

namespace dwell {
namespace {

/// A process that had no room for a helper looks again after this long.
constexpr uint64_t RoomIntervalNs = 5 * Second;

/// A helper that keeps being suspended starts again only after this long.
constexpr uint64_t RestartDelayNs = 100 * Millisecond;
Streak QuickSuspensions;
Atomic<uint64_t> LastResumeNs;

HelperStatus Status;
HelperLoop Loop;

/// The process that may start a helper. A vfork child has another id.
int OwnerId;
/// The thread that started the latest helper.
int StarterId;
/// The id of the latest helper, which may have ended.
Atomic<int> HelperId;
/// The CPU time of the helpers that have ended, and the id of the last of them.
Atomic<uint64_t> EndedCpuNs;
Atomic<int> EndedId;

HelperStatus::State state() { return Status.state(Clock::monotonicNs); }

void run() {
  HelperId.store(threadId());
  Loop.run(Status, StarterId);
  EndedCpuNs.fetchAdd(kernelClock(CLOCK_THREAD_CPUTIME_ID));
  EndedId.store(threadId());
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
  return OwnerId && !Status.isSuspended() && state() != HelperStatus::Refused;
}

bool start() {
  if (Status.isRunning())
    return true;
  if (!mayRun() || processId() != OwnerId)
    return false;
  const SignalsBlocked Inherited;
  if (!Status.claim())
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
    return true;
  }
  TheWarnings.addOnce(IsTight ? Warning::NoRoomForHelper
                      : sandboxAllowsHiddenThread()
                          ? Warning::NoHelperThread
                          : Warning::NoHelperInSandbox);
  Status.noteRefusal(IsTight ? Clock::monotonicNs() + RoomIntervalNs
                             : HelperStatus::Forever);
  return false;
}

/// Starts the thread if it has stopped. Checkpoints and requests need it even
/// when no thread needs ticks.
void revive() {
  if (TheSettings.wantsThread() && state() == HelperStatus::Stopped)
    start();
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
  Loop.enlist(Dense);
  // A set-uid program only counts, so it takes the fast path with no ticks.
  if (TheSettings.IsPrivileged)
    return true;
  if (!start())
    return false;
  Loop.wakeForTicks();
  return true;
}

} // namespace

void HelperThread::setUp(Duties ToDo, uint64_t DelayNs) {
  Loop.setUp(ToDo);
  Status.restart(DelayNs ? Clock::monotonicNs() + DelayNs : 0);
  OwnerId = processId();
  revive();
}

void HelperThread::endDelay() {
  if (Status.endDelay())
    revive();
}

int HelperThread::id() {
  const int Id = HelperId.load();
  return Id == EndedId.load() ? 0 : Id;
}

uint64_t HelperThread::cpuNs() {
  const int Id = id();
  const uint64_t RunningNs = Id ? kernelClock(cpuClockOf(Id)) : 0;
  return RunningNs + EndedCpuNs.load();
}

TickSource HelperThread::tickSource() {
  // A child that waits runs no probe that could start the helper, and could not
  // be recorded. So a wait ends the delay.
  return {mayTick, enlist, onActivity, endDelay};
}

bool HelperThread::isLateToTick() { return Loop.isLateToTick(); }

void HelperThread::startIfPutOff() {
  if (Status.wasPutOff() && state() == HelperStatus::Stopped)
    endDelay();
}

bool HelperThread::askForChores() {
  if (!Status.isRunning())
    return false;
  Loop.askForChores();
  return true;
}

void HelperThread::suspend() {
  if (processId() != OwnerId)
    return;
  Status.suspend();
  Loop.wake();
  waitUntilGone();
}

void HelperThread::resume() {
  if (processId() != OwnerId || !Status.resume())
    return;
  // A file server may change its user for each request, and must not start and
  // await a thread each time.
  const uint64_t NowNs = Clock::monotonicNs();
  QuickSuspensions.note(NowNs - LastResumeNs.exchange(NowNs) < RestartDelayNs);
  if (QuickSuspensions.holds())
    Status.putOff(NowNs + RestartDelayNs);
  revive();
}

void HelperThread::runInstead(void (*Body)()) {
  DWELL_CHECK(areSignalsBlocked());
  suspend();
  if (const int Id = HelperId.load() ? 0 : startHiddenThread(Body); Id > 0)
    while (threadExists(Id))
      sleepFor(Millisecond / 10);
  resume();
}

void HelperThread::keepTicking() {
  if (threadId() == HelperId.load())
    Loop.tickIfDue();
}

void HelperThread::postponeCheckpoint() { Loop.postponeCheckpoint(); }

void HelperThread::restartInChild(uint64_t DelayNs) {
  Loop.restartInChild();
  Status.restart(DelayNs ? Clock::monotonicNs() + DelayNs : 0);
  HelperId.store(0);
  EndedCpuNs.store(0);
  OwnerId = processId();
  revive();
}

} // namespace dwell
