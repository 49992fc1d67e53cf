#include "rt/process/FatalSignals.h"

#include <ucontext.h>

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

using Handler = void(int, siginfo_t *, void *);

void (*OnDeath)(int, bool);

bool kills(int Signal) {
  // The first process of a namespace dies only of its own faults.
  return Signal > 0 && Signal < NumStandardSignals &&
         (processId() == 1 ? Faults : Fatal) & bit(Signal);
}

void fill(sigset_t &Set, unsigned char Byte) {
  for (size_t I = 0; I < sizeof Set; ++I)
    reinterpret_cast<volatile unsigned char *>(&Set)[I] = Byte;
}

void restoreDefault(int Signal) {
  const uint64_t Default[4] = {};
  kernelCall(SYS_rt_sigaction, Signal, Default, 0, sizeof(uint64_t));
}

void onSignal(int Signal, siginfo_t *Cause, void *Interrupted) {
  struct sigaction Present;
  sigaction(Signal, nullptr, &Present);
  // A library's handler may call the one that it replaced. It would not have
  // called the default, so that must not kill; but a fault would only recur.
  const bool IsChained =
      Present.sa_sigaction != onSignal && Present.sa_handler != SIG_DFL;
  if (IsChained && !(Faults & bit(Signal)))
    return;
  OnDeath(Signal, true);

  // Sent again, it arrives as this handler returns: in the interrupted code, so
  // that a core file shows the true place and cause. That code's mask may block
  // it, if it came during ppoll or sigsuspend.
  restoreDefault(Signal);
  const bool HasDetails =
      !IsChained && Present.sa_flags & SA_SIGINFO && Interrupted;
  if (HasDetails) {
    const uint64_t AllOthers = ~(bit(Signal) >> 1);
    __builtin_memcpy(&static_cast<ucontext_t *>(Interrupted)->uc_sigmask,
                     &AllOthers, sizeof AllOthers);
  }
  if (!HasDetails ||
      kernelCall(SYS_rt_tgsigqueueinfo, processId(), threadId(), Signal, Cause))
    kernelCall(SYS_tgkill, processId(), threadId(), Signal);
}

/// Stands in for a handler of the program's after which the default can return
/// unseen: the kernel puts it back before a one-shot handler, and abort() after
/// any that returns. A library may keep a relay's address and call it later, so
/// each serves one handler for good.
struct Relay {
  Handler *Entry;
  Atomic<Handler *> Theirs;
};

template <unsigned Index>
void relay(int Signal, siginfo_t *Cause, void *Interrupted);

Relay Relays[] = {{relay<0>, {}}, {relay<1>, {}}, {relay<2>, {}},
                  {relay<3>, {}}, {relay<4>, {}}, {relay<5>, {}},
                  {relay<6>, {}}, {relay<7>, {}}};

template <unsigned Index>
void relay(int Signal, siginfo_t *Cause, void *Interrupted) {
  FatalSignals::watch(Signal);
  Relays[Index].Theirs.load()(Signal, Cause, Interrupted);
  if (Signal == SIGABRT)
    OnDeath(Signal, false);
}

/// \p Theirs itself if it is a relay, or if none is left.
Handler *relayFor(Handler *Theirs) {
  for (Relay &Each : Relays) {
    if (Each.Entry == Theirs)
      break;
    if (Each.Theirs.replace(nullptr, Theirs) || Each.Theirs.load() == Theirs)
      return Each.Entry;
  }
  return Theirs;
}

Handler *behindRelay(Handler *Installed) {
  for (const Relay &Each : Relays)
    if (Each.Entry == Installed)
      return Each.Theirs.load();
  return Installed;
}

} // namespace

void FatalSignals::watchAll(void (*BeforeDeath)(int, bool)) {
  OnDeath = BeforeDeath;
  for (int Signal = 1; Signal < NumStandardSignals; ++Signal)
    watch(Signal);
}

void FatalSignals::watch(int Signal) {
  if (!OnDeath || !kills(Signal))
    return;
  // Cannot fail for these signals, so errno is safe.
  struct sigaction Action;
  if (sigaction(Signal, nullptr, &Action) || Action.sa_handler == SIG_IGN ||
      Action.sa_sigaction == onSignal)
    return;
  if (Action.sa_handler == SIG_DFL) {
    Action.sa_sigaction = onSignal;
    Action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
    fill(Action.sa_mask, 0xff);
    sigaction(Signal, &Action, nullptr);
  } else if (Action.sa_flags & SA_RESETHAND || Signal == SIGABRT) {
    Action.sa_sigaction = relayFor(Action.sa_sigaction);
    sigaction(Signal, &Action, nullptr);
  }
}

void FatalSignals::reconsiderInChild() {
  if (!OnDeath || processId() != 1)
    return;
  struct sigaction Action;
  for (int Signal = 1; Signal < NumStandardSignals; ++Signal)
    if (!kills(Signal) && !sigaction(Signal, nullptr, &Action) &&
        Action.sa_sigaction == onSignal)
      restoreDefault(Signal);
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

void *FatalSignals::disguise(void *Reported) {
  auto *Installed = reinterpret_cast<Handler *>(Reported);
  return Installed == onSignal
             ? nullptr
             : reinterpret_cast<void *>(behindRelay(Installed));
}

void FatalSignals::disguise(struct sigaction &Action) {
  Action.sa_sigaction = behindRelay(Action.sa_sigaction);
  if (Action.sa_sigaction != onSignal)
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
