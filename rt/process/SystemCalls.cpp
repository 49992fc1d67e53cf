#include "rt/process/SystemCalls.h"

#include <errno.h>

#include "rt/process/HostCalls.h"
#include "rt/process/Process.h"
#include "rt/process/Restrictions.h"
#include "rt/process/SignalActions.h"
#include "rt/sampling/ProgramStack.h"
#include "rt/sampling/RingWaits.h"

using namespace dwell;

namespace {

using abi::HostCall;

long changeAction(const KernelCall &Call) {
  const long Result = makeProgramsCall(Call);
  if (!Result)
    SignalActions::afterKernelCall(
        static_cast<int>(Call.Arguments[0]),
        reinterpret_cast<KernelAction *>(Call.Arguments[2]));
  return Result;
}

long callRestricting(abi::Restriction Kind, const KernelCall &Call) {
  // The kernel takes the first argument of both calls as an int.
  WatchedRestriction Watched(Kind, static_cast<int>(Call.Arguments[0]),
                             Call.Arguments[1], Call.Arguments[2]);
  const long Result = makeProgramsCall(Call);
  Watched.finish(static_cast<int>(Result));
  return Result;
}

long callAlone(const KernelCall &Call) {
  onHostCall(HostCall::BeforeSoloCall, 0, nullptr);
  const long Result = makeProgramsCall(Call);
  onHostCall(HostCall::AfterSoloCall, 0, nullptr);
  return Result;
}

/// \p From is the address to which the program's call returns.
long watch(const KernelCall &Call, uintptr_t From) {
  switch (Call.Number) {
  case SYS_io_uring_enter:
    return enterRing(Call, From);
  case SYS_sigaltstack:
    return -changeProgramStack(
        reinterpret_cast<const stack_t *>(Call.Arguments[0]),
        reinterpret_cast<stack_t *>(Call.Arguments[1]));
  case SYS_rt_sigaction:
    return changeAction(Call);
  case SYS_prctl:
    return callRestricting(abi::Restriction::Prctl, Call);
  case SYS_seccomp:
    return callRestricting(abi::Restriction::Seccomp, Call);
  case SYS_exit:
    // Any other thread may lack thread-local storage.
    if (const int Id = threadId(); Id > 0 && Id == processId())
      onHostCall(HostCall::BeforeThreadExit, 0, nullptr);
    break;
  case SYS_exit_group:
    Process::finish({DumpReason::Exit});
    break;
  case SYS_execve:
  case SYS_execveat:
    Process::beforeExecOfLibc();
    break;
  default:
    return callAlone(Call);
  }
  return makeProgramsCall(Call);
}

} // namespace

long dwellWatchedSyscall(int Number, long A, long B, long C, long D, long E,
                         long F) {
  return dwellSyscallResult(
      watch({Number, {A, B, C, D, E, F}},
            reinterpret_cast<uintptr_t>(__builtin_return_address(0))));
}

long dwellSyscallResult(long Result) {
  constexpr long LargestError = 4095;
  if (Result >= 0 || Result < -LargestError)
    return Result;
  errno = static_cast<int>(-Result);
  return -1;
}
