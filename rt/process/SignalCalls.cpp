#include "rt/process/SignalCalls.h"

#include <errno.h>

#include "rt/process/SignalActions.h"
#include "rt/sampling/ProgramStack.h"

using namespace dwell;

namespace {

/// The signals for which siginterrupt has turned restarts off.
SignalSet Interrupting;

SignalSet bitOrNone(int Signal) {
  return Signal > 0 && Signal < NSIG ? signalBit(Signal) : 0;
}

sighandler_t setHandler(int Signal, sighandler_t Handler, unsigned Flags,
                        SignalSet Mask) {
  if (Handler == SIG_ERR) {
    errno = EINVAL;
    return SIG_ERR;
  }
  // The kernel reads only the first word of the mask.
  struct sigaction New, Old;
  New.sa_handler = Handler;
  New.sa_flags = static_cast<int>(Flags);
  New.sa_restorer = nullptr;
  New.sa_mask.__val[0] = Mask;
  return dwellSigaction(Signal, &New, &Old) ? SIG_ERR : Old.sa_handler;
}

} // namespace

int dwellSigaction(int Signal, const struct sigaction *New,
                   struct sigaction *Old) {
  return SignalActions::change(Signal, New, Old);
}

sighandler_t dwellSignal(int Signal, sighandler_t Handler) {
  const SignalSet Own = bitOrNone(Signal);
  return setHandler(Signal, Handler, Interrupting & Own ? 0 : SA_RESTART, Own);
}

sighandler_t dwellSysvSignal(int Signal, sighandler_t Handler) {
  return setHandler(Signal, Handler, SA_RESETHAND | SA_NODEFER, 0);
}

sighandler_t dwellSigset(int Signal, sighandler_t Handler) {
  struct sigaction Present;
  if (dwellSigaction(Signal, nullptr, &Present) ||
      (Handler != SIG_HOLD && setHandler(Signal, Handler, 0, 0) == SIG_ERR))
    return SIG_ERR;
  const SignalSet Own = signalBit(Signal);
  SignalSet WereBlocked = 0;
  kernelCall(SYS_rt_sigprocmask, Handler == SIG_HOLD ? SIG_BLOCK : SIG_UNBLOCK,
             &Own, &WereBlocked, sizeof Own);
  return WereBlocked & Own ? SIG_HOLD : Present.sa_handler;
}

int dwellSiginterrupt(int Signal, int Interrupts) {
  struct sigaction Action;
  if (dwellSigaction(Signal, nullptr, &Action))
    return -1;
  Interrupting &= ~signalBit(Signal);
  Action.sa_flags &= ~SA_RESTART;
  if (Interrupts)
    Interrupting |= signalBit(Signal);
  else
    Action.sa_flags |= SA_RESTART;
  return dwellSigaction(Signal, &Action, nullptr);
}

int dwellSigaltstack(const stack_t *New, stack_t *Old) {
  const int Error = changeProgramStack(New, Old);
  if (Error)
    errno = Error;
  return Error ? -1 : 0;
}
