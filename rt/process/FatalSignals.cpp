#include "rt/process/FatalSignals.h"

#include <errno.h>

#include "rt/Settings.h"

namespace dwell {
namespace {

/// Roomy, since the program's own SA_ONSTACK handlers will use it too. Only the
/// part that is touched takes memory.
constexpr size_t StackBytes = 256 << 10;

constexpr uint64_t bit(int Signal) { return uint64_t{1} << Signal; }

constexpr uint64_t Faults = bit(SIGILL) | bit(SIGTRAP) | bit(SIGBUS) |
                            bit(SIGFPE) | bit(SIGSEGV) | bit(SIGSYS);
constexpr uint64_t Fatal = Faults | bit(SIGHUP) | bit(SIGINT) | bit(SIGQUIT) |
                           bit(SIGABRT) | bit(SIGUSR1) | bit(SIGUSR2) |
                           bit(SIGPIPE) | bit(SIGALRM) | bit(SIGTERM) |
                           bit(SIGXCPU) | bit(SIGXFSZ) | bit(SIGVTALRM) |
                           bit(SIGPROF) | bit(SIGIO) | bit(SIGPWR);
constexpr int NumStandardSignals = 32;

void (*OnDeath)(int);

void onSignal(int Signal, siginfo_t *Cause, void *);

bool isOurs(const struct sigaction &Action) {
  return Action.sa_sigaction == onSignal;
}

void fill(sigset_t &Set, unsigned char Byte) {
  for (size_t I = 0; I < sizeof Set; ++I)
    reinterpret_cast<volatile unsigned char *>(&Set)[I] = Byte;
}

void onSignal(int Signal, siginfo_t *Cause, void *) {
  struct sigaction Present;
  // A library's handler may call the one that it replaced. It would not have
  // called the default, so that must not kill; but a fault would only recur.
  const bool IsChained = !sigaction(Signal, nullptr, &Present) &&
                         !isOurs(Present) && Present.sa_handler != SIG_DFL;
  if (IsChained && !(Faults & bit(Signal)))
    return;
  OnDeath(Signal);

  // Sent again, it arrives as this handler returns: in the interrupted code, so
  // that a core file shows the true place and cause.
  const uint64_t Default[4] = {};
  kernelCall(SYS_rt_sigaction, Signal, Default, 0, sizeof(uint64_t));
  if (IsChained ||
      kernelCall(SYS_rt_tgsigqueueinfo, processId(), threadId(), Signal, Cause))
    kernelCall(SYS_tgkill, processId(), threadId(), Signal);
}

} // namespace

void FatalSignals::watchAll(void (*BeforeDeath)(int)) {
  OnDeath = BeforeDeath;
  for (int Signal = 1; Signal < NumStandardSignals; ++Signal)
    watch(Signal);
}

void FatalSignals::watch(int Signal) {
  if (!OnDeath || Signal < 1 || Signal >= NumStandardSignals)
    return;
  // The first process of a container dies only of its own faults.
  if (!((processId() == 1 ? Faults : Fatal) & bit(Signal)))
    return;
  const int Before = errno;
  struct sigaction Action;
  if (!sigaction(Signal, nullptr, &Action) && Action.sa_handler == SIG_DFL) {
    Action.sa_sigaction = onSignal;
    Action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
    fill(Action.sa_mask, 0xff);
    sigaction(Signal, &Action, nullptr);
  }
  errno = Before;
}

void FatalSignals::giveStack(char *&Stack) {
  stack_t Present;
  if (!TheSettings.HandlesSignals || kernelCall(SYS_sigaltstack, 0, &Present) ||
      !(Present.ss_flags & SS_DISABLE))
    return;
  if (!Stack)
    Stack = mapStack(StackBytes);
  const stack_t Ours = {Stack, 0, StackBytes};
  if (Stack)
    kernelCall(SYS_sigaltstack, &Ours, 0);
}

void FatalSignals::takeStack(const char *Stack) {
  stack_t Present;
  const stack_t None = {nullptr, SS_DISABLE, 0};
  if (Stack && !kernelCall(SYS_sigaltstack, 0, &Present) &&
      Present.ss_sp == Stack)
    kernelCall(SYS_sigaltstack, &None, 0);
}

void *FatalSignals::disguise(void *Handler) {
  return Handler == reinterpret_cast<void *>(onSignal) ? nullptr : Handler;
}

void FatalSignals::disguise(struct sigaction &Action) {
  if (!isOurs(Action))
    return;
  Action.sa_handler = SIG_DFL;
  Action.sa_flags = 0;
  fill(Action.sa_mask, 0);
}

void FatalSignals::disguise(stack_t &Reported, const char *Stack) {
  if (Stack && Reported.ss_sp == Stack)
    Reported = {nullptr, SS_DISABLE, 0};
}

} // namespace dwell
