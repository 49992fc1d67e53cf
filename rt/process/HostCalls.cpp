#include "rt/process/HostCalls.h"

#include <sched.h>

#include "rt/process/FatalSignals.h"
#include "rt/process/Process.h"
#include "rt/support/Kernel.h"
#include "rt/threads/HelperThread.h"

namespace dwell {
namespace {

/// The bare exit ends one thread. If that is the first, the process is to end
/// with the last of its own, which libc will not notice.
void beforeThreadExit() {
  if (threadId() == processId()) {
    Process::dumpBeforeLeaving({DumpReason::Exit});
    HelperThread::suspend();
  }
  if (Thread *Self = Locals.Attached; Self && Self->Id == threadId())
    Self->withdraw();
}

/// The child of clone() makes the bare exit when its body returns.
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
    Process::dumpBeforeLeaving({DumpReason::Exec});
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
  case HostCall::AfterSignal:
    Pointer = FatalSignals::disguise(Pointer);
    FatalSignals::watch(Number);
    break;
  case HostCall::AfterSigaction:
    if (Pointer)
      FatalSignals::disguise(*static_cast<struct sigaction *>(Pointer));
    FatalSignals::watch(Number);
    break;
  case HostCall::AfterSigaltstack:
    if (Thread *Self = Locals.Attached) {
      if (Pointer)
        FatalSignals::disguise(*static_cast<stack_t *>(Pointer),
                               Self->SignalStack);
      FatalSignals::giveStack(Self->SignalStack);
    }
    break;
  }
  return Pointer;
}

} // namespace dwell
