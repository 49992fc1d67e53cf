#include "rt/threads/HelperThread.h"

#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "rt/Settings.h"
#include "rt/process/Identity.h"
#include "rt/threads/HiddenThread.h"
#include "rt/threads/Ticker.h"

namespace dwell {
namespace {

constexpr uint64_t LongestSleepNs = 5 * Second;
constexpr uint64_t RetryNs = 5 * Millisecond;

bool (*WriteCheckpoint)();
Atomic<uint64_t> CheckpointDueNs;

Atomic<bool> IsRunning, HasFailed, IsAsleep;
Atomic<int> Suspensions;
Atomic<uint32_t> Alarm;
/// The latest helper, and the process that may start one: not a vfork child.
Atomic<int> HelperId;
int OwnerId;

/// The kernel clears this flag when any thread changes user or group.
long credentialsMark() { return kernelCall(SYS_prctl, PR_GET_DUMPABLE); }
long CredentialsAtStart;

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
  } Attributes;
  if (kernelCall(SYS_sched_getattr, 0, &Attributes, sizeof Attributes, 0) ||
      Attributes.Policy != SCHED_OTHER)
    return;
  Attributes.RuntimeNs = Millisecond / 10;
  kernelCall(SYS_sched_setattr, 0, &Attributes, 0);
}

/// Returns how many nanoseconds it is until the next.
uint64_t checkpointIfDue() {
  if (!TheSettings.IntervalNs)
    return UINT64_MAX;
  if (Clock::monotonicNs() >= CheckpointDueNs.load()) {
    if (!WriteCheckpoint())
      return RetryNs;
    HelperThread::postponeCheckpoint();
  }
  return since(Clock::monotonicNs(), CheckpointDueNs.load());
}

/// The program's threads can end behind libc's back, as by a bare exit call or
/// a sandbox's hand. The helper must not keep the process alive then.
void endProcessIfAlone() {
  int WaitStatus;
  if (!isLastThread(WaitStatus))
    return;
  WriteCheckpoint();
  if (WIFSIGNALED(WaitStatus))
    kernelCall(SYS_kill, processId(), SIGKILL);
  kernelCall(SYS_exit_group, WEXITSTATUS(WaitStatus));
}

void run() {
  HelperId.store(threadId());
  kernelCall(SYS_prctl, PR_SET_NAME, "dwell");
  // With slack, its timer would fire together with those of the program's
  // sleeps.
  kernelCall(SYS_prctl, PR_SET_TIMERSLACK, 1);
  askToRunPromptly();
  for (;;) {
    const uint32_t Seen = Alarm.load();
    if (Suspensions.load() || credentialsMark() != CredentialsAtStart)
      break;
    const uint64_t UntilCheckpoint = checkpointIfDue();
    const uint64_t UntilTick = Ticker::tickIfDue();
    IsAsleep.exchange(UntilTick == UINT64_MAX);
    if (UntilTick == UINT64_MAX && Ticker::hasWork())
      continue;
    waitForChange(Alarm, Seen,
                  min(min(UntilTick, UntilCheckpoint), LongestSleepNs));
    if (UntilTick == UINT64_MAX && Alarm.load() == Seen)
      endProcessIfAlone();
  }
  IsRunning.exchange(false);
  Ticker::recallAll();
}

void wake() {
  Alarm.fetchAdd(1);
  wakeWaiters(Alarm);
}

/// False if the last helper is still there after a generous wait.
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

bool start() {
  if (IsRunning.load())
    return true;
  if (!HelperThread::mayRun() || processId() != OwnerId)
    return false;
  const SignalsBlocked Inherited;
  if (!IsRunning.replace(false, true))
    return true;
  int Id = 0;
  if (waitUntilGone()) {
    CredentialsAtStart = credentialsMark();
    Id = startHiddenThread(run);
  }
  if (Id > 0) {
    HelperId.store(Id);
    return true;
  }
  warnOnce(Warning::NoHelperThread);
  HasFailed.store(true);
  IsRunning.store(false);
  return false;
}

} // namespace

void HelperThread::setUp(bool (*Checkpoint)()) {
  WriteCheckpoint = Checkpoint;
  OwnerId = processId();
  postponeCheckpoint();
  reviveForCheckpoints();
}

void HelperThread::reviveForCheckpoints() {
  if (TheSettings.IntervalNs)
    start();
}

bool HelperThread::mayRun() {
  return OwnerId && !HasFailed.load() && !Suspensions.load();
}

bool HelperThread::rouse() {
  if (TheSettings.IsPrivileged)
    return true;
  if (!start())
    return false;
  if (IsAsleep.load())
    wake();
  return true;
}

void HelperThread::suspend() {
  if (processId() != OwnerId)
    return;
  Suspensions.fetchAdd(1);
  wake();
  waitUntilGone();
}

void HelperThread::resume() {
  if (processId() == OwnerId && Suspensions.fetchAdd(-1) == 1)
    reviveForCheckpoints();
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
    Ticker::tickIfDue();
}

void HelperThread::postponeCheckpoint() {
  CheckpointDueNs.store(Clock::monotonicNs() + TheSettings.IntervalNs);
}

void HelperThread::restartInChild() {
  Ticker::forgetAll();
  IsRunning.store(false);
  HasFailed.store(false);
  Suspensions.store(0);
  HelperId.store(0);
  setUp(WriteCheckpoint);
}

} // namespace dwell
