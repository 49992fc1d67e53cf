#include "rt/process/SignalActions.h"

#include <ucontext.h>

#include "rt/base/Identity.h"
#include "rt/process/StaticLink.h"
#include "rt/sampling/CrashGuard.h"
#include "rt/sampling/ProgramStack.h"
#include "rt/support/Filters.h"

namespace dwell {
namespace {

constexpr SignalSet Faults = signalBit(SIGILL) | signalBit(SIGTRAP) |
                             signalBit(SIGBUS) | signalBit(SIGFPE) |
                             signalBit(SIGSEGV) | signalBit(SIGSYS);
constexpr SignalSet Fatal =
    Faults | signalBit(SIGHUP) | signalBit(SIGINT) | signalBit(SIGQUIT) |
    signalBit(SIGABRT) | signalBit(SIGUSR1) | signalBit(SIGUSR2) |
    signalBit(SIGPIPE) | signalBit(SIGALRM) | signalBit(SIGTERM) |
    signalBit(SIGXCPU) | signalBit(SIGXFSZ) | signalBit(SIGVTALRM) |
    signalBit(SIGPROF) | signalBit(SIGIO) | signalBit(SIGPWR);
constexpr SignalSet Crashes = signalBit(SIGILL) | signalBit(SIGBUS) |
                              signalBit(SIGFPE) | signalBit(SIGSEGV) |
                              signalBit(SIGABRT);
/// libc's sigaction refuses the signals that libc keeps for itself.
constexpr SignalSet Fixed =
    signalBit(SIGKILL) | signalBit(SIGSTOP) | signalBit(32) | signalBit(33);

/// A static program can call the stand-ins before the runtime has started.
SignalActions::Setter *LibcSigaction = dwellLibcSigaction;
void (*OnDeath)(int, bool);
Atomic<bool> AreHandlersForbidden;

struct Hidden {
  /// What the program set, while the kernel has onFatalSignal or the relay.
  KernelAction Shown;
  /// The handler for the relay. It stays when the action changes, since a
  /// signal may be on its way.
  Atomic<SignalHandler *> Relayed;
} Actions[NSIG];

/// Makes the change to the table and to the kernel one step, as sigaction is.
/// Its holder makes one system call, which does not wait.
class ChangeLock {
public:
  explicit ChangeLock(int Process) : IsNeeded(isShared(Process)) {
    if (!IsNeeded)
      return;
    // A holder in another process is the parent's, at the time of a fork.
    while (Holder.exchange(Process) == Process)
      sleepFor(Millisecond / 100);
  }
  ~ChangeLock() {
    if (IsNeeded)
      Holder.store(0);
  }
  ChangeLock(const ChangeLock &) = delete;
  ChangeLock &operator=(const ChangeLock &) = delete;

private:
  static bool isShared(int Process) {
    return Process == TheIdentity.Id &&
           !TheFilters.refusalOf({SYS_rt_sigprocmask, {SIG_SETMASK}});
  }

  static inline Atomic<int> Holder;
  SignalsBlocked Blocked;
  bool IsNeeded;
};

bool isChangeable(int Signal) {
  return Signal > 0 && Signal < NSIG && !(Fixed & signalBit(Signal));
}

bool isHandled(int Signal) {
  // The first process of a namespace dies only of its own faults.
  return OnDeath && !AreHandlersForbidden.load() &&
         (TheIdentity.Id == 1 ? Faults : Fatal) & signalBit(Signal);
}

KernelAction presentAction(int Signal) {
  KernelAction Present = {};
  kernelCall(SYS_rt_sigaction, Signal, 0, &Present, sizeof(SignalSet));
  return Present;
}

/// libc's larger set starts with the kernel's.
KernelAction fromLibc(const struct sigaction &Action) {
  return {Action.sa_sigaction, static_cast<unsigned>(Action.sa_flags),
          Action.sa_restorer, Action.sa_mask.__val[0]};
}

void toLibc(const KernelAction &Action, struct sigaction &Out) {
  Out.sa_sigaction = Action.Handler;
  Out.sa_flags = static_cast<int>(Action.Flags);
  Out.sa_restorer = Action.Restorer;
  Out.sa_mask.__val[0] = Action.Mask;
}

void onFatalSignal(int Signal, siginfo_t *Cause, void *Interrupted) {
  OnDeath(Signal, true);

  // The signal is sent again and arrives once this handler has returned, so
  // that a core file shows the true place and cause. The mask to return to is
  // changed to let it through, since it may have come during ppoll or
  // sigsuspend.
  const KernelAction Default = {};
  kernelCall(SYS_rt_sigaction, Signal, &Default, 0, sizeof(SignalSet));
  static_cast<ucontext_t *>(Interrupted)->uc_sigmask.__val[0] =
      ~signalBit(Signal);
  if (kernelCall(SYS_rt_tgsigqueueinfo, processId(), threadId(), Signal, Cause))
    kernelCall(SYS_tgkill, processId(), threadId(), Signal);
}

int set(int Signal, const KernelAction &Wanted, struct sigaction &Before);

/// The kernel has put the default action back, but kept the relay's flags.
void noteOneShotFired(int Signal) {
  KernelAction Reset = Actions[Signal].Shown;
  Reset.Handler = nullptr;
  struct sigaction Before;
  if (!TheFilters.refusalOf({SYS_rt_sigaction, {Signal}}) &&
      presentAction(Signal).isDefault())
    set(Signal, Reset, Before);
}

void callHandler(int Signal, siginfo_t *Cause, void *Interrupted) {
  SignalHandler *Theirs = Actions[Signal].Relayed.load();
  if (Actions[Signal].Shown.Flags & SA_RESETHAND)
    noteOneShotFired(Signal);
  if (Crashes & signalBit(Signal)) {
    const CrashGuard Still;
    Theirs(Signal, Cause, Interrupted);
  } else {
    Theirs(Signal, Cause, Interrupted);
  }
}

void relay(int Signal, siginfo_t *Cause, void *Interrupted) {
  callOnProgramStack(callHandler, Signal, Cause, Interrupted);
  // abort() puts the default action back after any handler returns.
  if (Signal == SIGABRT && isHandled(Signal))
    OnDeath(Signal, false);
}

bool isOwn(const KernelAction &Action) {
  return Action.Handler == onFatalSignal || Action.Handler == relay;
}

/// Returns what the kernel is to hold while the program has \p Wanted.
KernelAction installedFor(int Signal, KernelAction Wanted) {
  if (Wanted.isDefault())
    return isHandled(Signal)
               ? KernelAction{onFatalSignal,
                              SA_SIGINFO | SA_ONSTACK | SA_RESTART, nullptr,
                              AllSignals}
               : Wanted;
  if (!Wanted.isIgnored() &&
      (Wanted.Flags & SA_ONSTACK || Crashes & signalBit(Signal) ||
       (Wanted.Flags & SA_RESETHAND && isHandled(Signal)))) {
    Wanted.Handler = relay;
    Wanted.Flags |= SA_SIGINFO;
  }
  return Wanted;
}

/// Returns what libc's sigaction does, and sets \p Before as the program is to
/// see it.
int set(int Signal, const KernelAction &Wanted, struct sigaction &Before) {
  const int Process = processId();
  const ChangeLock Lock(Process);
  Hidden &Own = Actions[Signal];
  const KernelAction WasShown = Own.Shown;
  // A vfork child has actions of its own, and must leave its parent's table
  // alone. Only code that bypasses libc can name one of dwell's handlers.
  const bool Hides = !isOwn(Wanted) && Process == TheIdentity.Id;
  const KernelAction Installed = Hides ? installedFor(Signal, Wanted) : Wanted;
  if (Hides && isOwn(Installed))
    Own.Shown = Wanted;
  if (Hides && Installed.Handler == relay)
    Own.Relayed.store(Wanted.Handler);
  struct sigaction New;
  toLibc(Installed, New);
  const int Result = LibcSigaction(Signal, &New, &Before);
  if (!Result && isOwn(fromLibc(Before)))
    toLibc(WasShown, Before);
  return Result;
}

/// Makes the kernel hold what it should for the action that the program sees.
void refresh(int Signal) {
  const KernelAction Present = presentAction(Signal);
  const KernelAction Wanted = isOwn(Present) ? Actions[Signal].Shown : Present;
  struct sigaction Before;
  if (installedFor(Signal, Wanted).Handler != Present.Handler &&
      !TheFilters.refusalOf({SYS_rt_sigaction, {Signal}}))
    set(Signal, Wanted, Before);
}

/// A handler that is older than the stand-ins may belong to code that has kept
/// libc's sigaction and checks the action with it, as a Java VM can. So it gets
/// no relay that would only keep the runtime still.
bool isLeftInPlace(int Signal) {
  const KernelAction Present = presentAction(Signal);
  return Faults & signalBit(Signal) && !Present.isDefault() &&
         !isOwn(Present) && !(Present.Flags & (SA_ONSTACK | SA_RESETHAND));
}

} // namespace

void SignalActions::setUp(Setter *Libc) { LibcSigaction = Libc; }

void SignalActions::takeOver(void (*BeforeDeath)(int, bool)) {
  OnDeath = BeforeDeath;
  reconsider();
}

int SignalActions::change(int Signal, const struct sigaction *New,
                          struct sigaction *Old) {
  if (!isChangeable(Signal))
    return LibcSigaction(Signal, New, Old);
  if (!New) {
    const int Result = LibcSigaction(Signal, nullptr, Old);
    if (!Result && Old && isOwn(fromLibc(*Old)))
      toLibc(Actions[Signal].Shown, *Old);
    return Result;
  }
  // The action is kept as the kernel would report it.
  KernelAction Wanted = fromLibc(*New);
  Wanted.Mask &= ~(signalBit(SIGKILL) | signalBit(SIGSTOP));
  Wanted.addRestorer();
  struct sigaction Unwanted;
  return set(Signal, Wanted, Old ? *Old : Unwanted);
}

void SignalActions::afterKernelCall(int Signal, KernelAction *Old) {
  if (!LibcSigaction || !isChangeable(Signal))
    return;
  if (Old && isOwn(*Old))
    *Old = Actions[Signal].Shown;
  refresh(Signal);
}

void SignalActions::reconsider() {
  for (int Signal = 1; LibcSigaction && Signal < NSIG; ++Signal)
    if (isChangeable(Signal) && !isLeftInPlace(Signal))
      refresh(Signal);
}

bool SignalActions::sandboxAllowsHandlers() {
  static constexpr KernelCall Needed[] = {{SYS_rt_sigaction, {}},
                                          {SYS_getpid, {}},
                                          {SYS_gettid, {}},
                                          {SYS_tgkill, {}},
                                          {SYS_rt_sigreturn, {}}};
  return TheFilters.allow(Needed);
}

void SignalActions::allowHandlers(bool AreAllowed) {
  if (AreHandlersForbidden.exchange(!AreAllowed) == AreAllowed)
    reconsider();
}

} // namespace dwell
