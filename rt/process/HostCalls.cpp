#include "rt/process/HostCalls.h"

#include "rt/process/FatalSignals.h"
#include "rt/process/Process.h"
#include "rt/threads/HelperThread.h"

namespace dwell {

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
  case HostCall::BeforeRawFork:
    Process::expectRawFork();
    break;
  case HostCall::BeforeSoloCall:
    HelperThread::suspend();
    break;
  case HostCall::AfterSoloCall:
    HelperThread::resume();
    break;
  case HostCall::BeforeRaise:
    FatalSignals::watch(Number);
    break;
  case HostCall::AfterSignal:
    FatalSignals::watch(Number);
    return FatalSignals::disguise(Pointer);
  case HostCall::AfterSigaction:
    FatalSignals::watch(Number);
    if (Pointer)
      FatalSignals::disguise(*static_cast<struct sigaction *>(Pointer));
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
