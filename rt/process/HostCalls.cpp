#include "rt/process/HostCalls.h"

#include <sched.h>

#include "rt/process/Process.h"
#include "rt/process/Restrictions.h"
#include "rt/process/StandIns.h"
#include "rt/process/ThreadEvents.h"
#include "rt/sampling/HelperThread.h"
#include "rt/sampling/Sampler.h"
#include "rt/support/Kernel.h"
#include "rt/threads/LockBlame.h"
#include "rt/threads/TaskSwitch.h"

namespace dwell {
namespace {

/// The exit system call ends one thread. After the first thread has made it,
/// the process ends with the program's last thread and no exit handler runs. So
/// the dump is written now, and the helper stops.
void beforeThreadExit() {
  if (threadId() == processId()) {
    Process::dumpBeforeLeaving({DumpReason::Exit});
    HelperThread::suspend();
  }
  if (Thread *Self = Locals.Attached; Self && Self->Life.Id == threadId())
    withdrawThread(*Self);
}

/// The child of clone() makes the exit system call when its body returns.
int runCloneBody(void *Argument) {
  Process::ensureStarted();
  const int Status = Locals.CloneBody(Argument);
  beforeThreadExit();
  return Status;
}

void *bodyForClone(int Flags, void *Body) {
  if (!Body || Flags & (CLONE_VM | CLONE_SETTLS))
    return Body;
  Locals.CloneBody = reinterpret_cast<int (*)(void *)>(Body);
  return reinterpret_cast<void *>(runCloneBody);
}

/// These calls concern only the thread that makes them.
void onThreadCall(Thread &Self, abi::HostCall Call, int Number, void *Pointer) {
  using abi::HostCall;
  if (Call == HostCall::AfterJump)
    afterJump(Self, reinterpret_cast<uintptr_t>(Pointer));
  else if (Call == HostCall::BeforeStackSwitch)
    releaseOpenCalls(Self);
  else if (Call == HostCall::BeforeLockWait)
    beforeLockWait(Self, Pointer);
  else if (Call == HostCall::BeforeWaitWithMutex)
    noteMutexOfWait(Self, Pointer);
  else if (Call == HostCall::BeforeConditionWait)
    beforeConditionWait(Self, Pointer);
  else if (Call == HostCall::BeforeRelease)
    beforeRelease(Self, Pointer);
  else
    afterWait(Self, Number == 0);
}

} // namespace

void *onHostCall(abi::HostCall Call, int Number, void *Pointer) {
  using abi::HostCall;
  if (!Process::ensureStarted())
    return Pointer;
  switch (Call) {
  case HostCall::BeforeExit:
    Process::finish({DumpReason::Exit});
    break;
  case HostCall::BeforeExec:
    Process::beforeExec();
    break;
  case HostCall::BeforeDaemon:
    Process::dumpBeforeLeaving({DumpReason::Exit});
    break;
  case HostCall::BeforeThreadExit:
    beforeThreadExit();
    break;
  case HostCall::BeforeRawFork:
    Process::expectRawFork();
    break;
  case HostCall::BeforeClone:
    return bodyForClone(Number, Pointer);
  case HostCall::BeforeSoloCall:
    HelperThread::suspend();
    break;
  case HostCall::AfterSoloCall:
    HelperThread::resume();
    break;
  case HostCall::ObjectLoaded:
    noteLoadedObject(reinterpret_cast<uintptr_t>(Pointer));
    break;
  case HostCall::BeforeRestriction:
    beforeRestriction(abi::Restriction(Number), static_cast<long *>(Pointer));
    break;
  case HostCall::AfterRestriction:
    afterRestriction(static_cast<const long *>(Pointer), Number);
    break;
  case HostCall::BeforeSignal:
    beforeSignal(Pointer, Number != 0);
    break;
  case HostCall::AfterJump:
    // The jump may have left a signal handler.
    SamplesPaused::endIfLeft();
    [[fallthrough]];
  case HostCall::BeforeStackSwitch:
  case HostCall::BeforeLockWait:
  case HostCall::BeforeWaitWithMutex:
  case HostCall::BeforeConditionWait:
  case HostCall::AfterWait:
  case HostCall::BeforeRelease:
    if (Thread *Self = Process::currentThread())
      onThreadCall(*Self, Call, Number, Pointer);
    break;
  }
  return Pointer;
}

} // namespace dwell
