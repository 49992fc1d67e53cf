#include "rt/process/SystemCalls.h"

#include <errno.h>

#include "rt/process/SignalActions.h"
#include "rt/sampling/ProgramStack.h"
#include "rt/sampling/RingWaits.h"

using namespace dwell;

long dwellWatchedSyscall(int Number, long A, long B, long C, long D, long E,
                         long F) {
  const KernelCall Call = {Number, {A, B, C, D, E, F}};
  if (Number == SYS_io_uring_enter)
    return dwellSyscallResult(enterRing(
        Call, reinterpret_cast<uintptr_t>(__builtin_return_address(0))));
  if (Number == SYS_sigaltstack)
    return dwellSyscallResult(-changeProgramStack(
        reinterpret_cast<const stack_t *>(A), reinterpret_cast<stack_t *>(B)));
  const long Result = makeProgramsCall(Call);
  if (!Result)
    SignalActions::afterKernelCall(static_cast<int>(A),
                                   reinterpret_cast<KernelAction *>(C));
  return dwellSyscallResult(Result);
}

long dwellSyscallResult(long Result) {
  constexpr long LargestError = 4095;
  if (Result >= 0 || Result < -LargestError)
    return Result;
  errno = static_cast<int>(-Result);
  return -1;
}
