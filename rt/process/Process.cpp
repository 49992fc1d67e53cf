#include "rt/process/Process.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/single_threaded.h>
#include <unistd.h>

#include "rt/base/Complaints.h"
#include "rt/base/Identity.h"
#include "rt/base/Settings.h"
#include "rt/collect/CountSum.h"
#include "rt/collect/EndedThreads.h"
#include "rt/collect/Pause.h"
#include "rt/collect/UnseenTime.h"
#include "rt/dump/DumpFile.h"
#include "rt/dump/Observers.h"
#include "rt/dump/RunInbox.h"
#include "rt/process/Calibration.h"
#include "rt/process/ForkHistory.h"
#include "rt/process/HeapLink.h"
#include "rt/process/SignalActions.h"
#include "rt/process/StandIns.h"
#include "rt/process/ThreadEvents.h"
#include "rt/rights/TaskLimits.h"
#include "rt/rights/TimerQuota.h"
#include "rt/rights/UnseenFilters.h"
#include "rt/sampling/HelperThread.h"
#include "rt/sampling/Modules.h"
#include "rt/sampling/SampleSignal.h"
#include "rt/sampling/Sampler.h"
#include "rt/sampling/ThreadFinder.h"
#include "rt/support/Machine.h"
#include "rt/threads/ProfileLock.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void *__libc_stack_end;

// libc's at_quick_exit and pthread_atfork read this. The compiler's start files
// define it, and a program may be linked without them.
extern "C" {
// NOLINTNEXTLINE(readability-identifier-naming)
[[gnu::weak, gnu::visibility("hidden")]] void *__dso_handle = nullptr;
}

namespace dwell {
namespace {

/// How long an ending process waits for a dump that is under way.
constexpr uint64_t EndPatienceNs = 20 * Second;
/// Most plain processes are a script's short commands, which need no helper.
constexpr uint64_t PlainDelayNs = 50 * Millisecond;

ForkHistory Forks;
Atomic<int> StartingThread;
Atomic<bool> IsStarted, IsFinished;
/// The thread on which a fatal signal is being handled.
Atomic<int> DyingThread;
/// The thread that has just written the dump for an exec.
Atomic<int> ExecutingThread;

/// Points to `true` in a page that the kernel zeroes in the child of any fork.
Atomic<bool> *IsSameProcess;

const char *const *environment() {
  if (environ)
    return environ;
  // Before libc's constructor, it is only where the kernel put it: after the
  // argument count and the arguments.
  const auto *Stack = static_cast<const char *const *>(__libc_stack_end);
  return Stack + reinterpret_cast<uintptr_t>(Stack[0]) + 2;
}

/// The first thread gets a full budget, so that a short program is timed
/// exactly. Others get less, since there may be thousands. They always get
/// some: a thread's first probe can come after its key destructors, and it must
/// then not start ticking, because its thread-local storage is about to be
/// freed.
uint32_t preciseReadsFor(bool IsFirstThread) {
  if (TheSettings.Clock == ClockChoice::Tick)
    return IsFirstThread ? 0 : ThreadClock::TrialReads;
  return ThreadClock::MaxReserve / (IsFirstThread ? 1 : 10);
}

/// A vfork child shares its parent's profile, and must leave it alone.
bool ownsProfile() {
  return processId() == TheIdentity.Id && !TheSettings.IsPrivileged;
}

uint64_t delayOfHelper(bool IsLikelyShort) {
  if (TheIdentity.IsPlain.load() && !isFirstOfRun() && !isRecorded())
    return PlainDelayNs;
  return IsLikelyShort ? ShortChildNs : 0;
}

/// A launcher that is the run's first process and calls exec is not what the
/// user came for either.
bool isTooShortForDump(DumpReason Why) {
  return TheIdentity.IsPlain.load() && !isRecorded() && !hasGivenRunDump() &&
         (!isFirstOfRun() || Why.State == DumpReason::Exec) &&
         measuredCpuNs() < abi::ShortestPlainNs;
}

uint64_t writeCheckpoint() {
  // The helper has no standard error, so only the last dump reports a failure.
  const uint64_t Before = bytesOfAllDumps();
  if (!IsFinished.load())
    saveDump({DumpReason::Checkpoint, 0, /*IsSpare=*/true});
  return bytesOfAllDumps() - Before;
}

bool doChores() {
  if (isRecorded())
    if (const ProfileLock Lock(0); Lock)
      forgetEndedObservers();
  return doThreadChores();
}

bool serve(const abi::Request &Asked) {
  const ProfileLock Lock(0);
  if (Lock && !IsFinished.load())
    serveObserver(Asked);
  return static_cast<bool>(Lock);
}

void beforeFork() {
  if (!TheSettings.WhyNoSamples)
    TheTimerQuota.beforeFork();
  Forks.beforeFork();
}

void becomeChild() {
  const uint64_t Start = Clock::now();
  const SignalsBlocked Blocked;
  if (IsSameProcess)
    IsSameProcess->store(true);
  ProfileLock::breakInChild();
  IsFinished.store(false);
  DyingThread.store(0);
  TheIdentity.noteFork(Forks.forkedAtNs());
  NumInheritedSites = allSites().size();
  forgetDumpFile();
  abandon(TheWarnings);
  noticeUnseenFilters();
  if (TheIdentity.Id == 1 || TheIdentity.ParentId == 1)
    SignalActions::reconsider();
  abandon(TheEndedThreads);
  TheStopwatch.reset(Clock::now());
  restartCpuTimeInChild();
  TheTimeline.restart();
  if (TheHeapRecorder)
    TheHeapRecorder->Restart(/*IsChild=*/true);
  announceBirth();
  keepOnlyThisThread(preciseReadsFor(false), Start);
  HelperThread::restartInChild(delayOfHelper(Forks.expectsShortChild()));
  Forks.clear();
  if (Locals.Attached)
    chargeRuntime(*Locals.Attached);
}

/// Saves to \p Path, or to the usual place if that is null. If the program has
/// used up its descriptors, a thread with a table of its own does it.
int saveAnyhow(DumpReason Why, const char *Path = nullptr) {
  // The ProfileLock guards these.
  static DumpReason Reason = {};
  static const char *Place;
  static Atomic<int> Error;
  Reason = Why;
  Place = Path;
  auto Save = [] {
    if (Reason.State != DumpReason::Requested)
      giveObserversLastDump(Reason);
    Error.store(Place ? saveDumpAs(Place) : saveDump(Reason));
  };
  Save();
  if (Error.load() == EMFILE)
    HelperThread::runInstead(Save);
  return Error.load();
}

void saveLastDump(DumpReason Why, bool IsLast) {
  const ProfileLock Lock(EndPatienceNs);
  if (!Lock || IsFinished.load())
    return;
  IsFinished.store(IsLast);
  if (isTooShortForDump(Why))
    return;
  const int Error = saveAnyhow(Why);
  HelperThread::postponeCheckpoint();
  complainOfLastSave(Error);
}

void dump(DumpReason Why, bool IsLast) {
  if (!Process::ensureStarted() || !ownsProfile())
    return;
  stepAside();
  saveLastDump(Why, IsLast);
  if (!IsLast && Locals.Attached)
    becomePrecise(*Locals.Attached);
}

/// Waits if another thread is writing the dump for a fatal signal. Without
/// dwell that signal would have killed the process by now, so this thread must
/// not end it in another way.
void yieldToFatalSignal() {
  const int Dying = DyingThread.load();
  if (Dying && Dying != threadId() && ownsProfile()) {
    const SignalsBlocked Blocked;
    sleepFor(EndPatienceNs);
  }
}

void onFatalSignal(int Signal, bool IsCertain) {
  if (!IsCertain)
    return Process::dumpBeforeLeaving({DumpReason::Signal, Signal});
  if (ownsProfile())
    DyingThread.replace(0, threadId());
  Process::finish({DumpReason::Signal, Signal});
}

void start(void *) {
  const int Before = errno;
  noteInheritedFilters();
  Clock::start();
  noteStandardError();
  TheSettings = getauxval(AT_SECURE) ? Settings::privileged()
                                     : Settings::read(environment());
  TheIdentity.note(TheSettings.Run);
  TheIdentity.IsPlain.store(TheSettings.PreloaderId && !hasProfiledObject());
  // Otherwise each forked child would add it for its dump.
  noFunctionSite();
  TheTimeline.start(TheSettings.TimelineBytes);
  setUpDumpFile();
  noteProgramModule();
  installStandIns(onFatalSignal);
  setUpSamples([](ucontext_t &Interrupted) {
    attachInvitedThread(preciseReadsFor(false), Interrupted);
  });
  noteGroupTaskLimits();
  setUpThreadEvents();
  TheTickSource = HelperThread::tickSource();
  IsSameProcess = static_cast<Atomic<bool> *>(mapPages(1));
  if (IsSameProcess) {
    kernelCall(SYS_madvise, IsSameProcess, 1, MADV_WIPEONFORK);
    IsSameProcess->store(true);
  }
  Thread *First = attachThread(ThreadClock::MaxReserve);
  if (First) {
    // Its CPU clock has run through all the programs that came before an exec.
    First->Life.EarlierCpuNs = 0;
    calibrate(*First, preciseReadsFor(true));
  }
  CallTree::setLimit(TheSettings.MaxContexts);
  TheStopwatch.reset(Clock::now());
  TheStopwatch.setPaused(TheSettings.StartsPaused, Clock::now());
  restartCpuTime();
  if (!__libc_single_threaded) {
    const ProfileLock Lock;
    inviteUnattachedThreads();
  }
  HelperThread::setUp({writeCheckpoint, sumOfCounts, doChores, serve},
                      delayOfHelper(false));
  attachHeapRecorder();
  noteLoadedObjects();
  if (First)
    chargeRuntime(*First);
  errno = Before;
}

} // namespace

bool Process::ensureStarted() {
  if (IsStarted.load()) {
    if (IsSameProcess && !IsSameProcess->load())
      // This may be a probe, and becomeChild calls libc.
      dwellCallSavingVectors([](void *) { becomeChild(); }, nullptr);
    return true;
  }
  SignalsBlocked Blocked;
  if (StartingThread.replace(0, threadId())) {
    dwellCallSavingVectors(start, nullptr);
    // A launcher may have blocked every signal. libc unblocks this one too,
    // before it first uses it.
    if (!TheSettings.WhyNoSamples)
      Blocked.unblockAtEnd(SampleSignal::Number);
    IsStarted.store(true);
  }
  while (!IsStarted.load() && StartingThread.load() != threadId())
    sleepFor(Millisecond / 20);
  return IsStarted.load();
}

void Process::installHooks() {
  pthread_atfork(beforeFork, nullptr, becomeChild);
  at_quick_exit([] { finish({DumpReason::Exit}); });
}

void Process::noteProfiledCode() {
  if (!TheIdentity.IsPlain.load() || !TheIdentity.IsPlain.exchange(false))
    return;
  {
    const ProfileLock Lock;
    tellRunOfStart();
  }
  HelperThread::endDelay();
}

Thread *Process::currentThreadSlow() {
  if (!ensureStarted())
    return nullptr;
  // An invited thread may not yet watch for its end.
  if (Thread *Own = Locals.Attached;
      Own && (Own->Link.isShared() || !Own->Life.isRunning()))
    Locals.Self = Own;
  else if (!attachThread(preciseReadsFor(false)))
    warn(Warning::OutOfMemory);
  return Locals.Self;
}

void Process::expectRawFork() {
  if (Thread *Self = currentThread()) {
    becomePrecise(*Self);
    Locals.Self = nullptr;
  }
}

void Process::dumpBeforeLeaving(DumpReason Why) {
  dump(Why, false);
  yieldToFatalSignal();
}

void Process::beforeExec() {
  dumpBeforeLeaving({DumpReason::Exec});
  ExecutingThread.store(threadId());
}

void Process::beforeExecOfLibc() {
  if (ExecutingThread.exchange(0) != threadId())
    dumpBeforeLeaving({DumpReason::Exec});
}

void Process::finish(DumpReason Why) {
  if (Why.State == DumpReason::Signal)
    yieldToFatalSignal();
  dump(Why, true);
  yieldToFatalSignal();
}

int Process::dumpOnRequest(const char *Path) {
  if (!ensureStarted() || !ownsProfile())
    return EPERM;
  if (Path && !*Path)
    return ENOENT;
  const RuntimeWork Aside;
  const ProfileLock Lock;
  return saveAnyhow({DumpReason::Requested}, Path);
}

} // namespace dwell
