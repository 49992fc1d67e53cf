#include "rt/sampling/SampleSignal.h"

#include <sys/single_threaded.h>

#include "rt/support/Kernel.h"
#include "rt/threads/Locals.h"

namespace dwell {
namespace {

constexpr int Number = SampleSignal::Number;

/// Its address is also the value by which a timer's signal is known as dwell's.
void (*TakeSample)(ucontext_t &);
Atomic<SignalHandler *> Earlier;
Atomic<bool> ExpectsLibc, WasDisplaced, SeesThreadStart;

long changeAction(const KernelAction *New, KernelAction *Old) {
  return kernelCall(SYS_rt_sigaction, Number, New, Old, sizeof(SignalSet));
}

void forward(siginfo_t *Cause, void *Interrupted) {
  SignalHandler *Theirs = Earlier.load();
  if (!Theirs) {
    // The default action kills, once this handler has returned.
    const KernelAction Default = {};
    changeAction(&Default, nullptr);
    kernelCall(SYS_tgkill, processId(), threadId(), Number);
  } else if (reinterpret_cast<void *>(Theirs) !=
                 reinterpret_cast<void *>(SIG_IGN) &&
             !Locals.IsForwardingSignal) {
    // The earlier handler may itself pass signals on to this one.
    Locals.IsForwardingSignal = true;
    Theirs(Number, Cause, Interrupted);
    Locals.IsForwardingSignal = false;
  }
}

void onSignal(int, siginfo_t *Cause, void *Interrupted) {
  if (Cause->si_code == SI_TIMER && Cause->si_value.sival_ptr == &TakeSample)
    TakeSample(*static_cast<ucontext_t *>(Interrupted));
  else
    forward(Cause, Interrupted);
}

/// Returns whether another handler was there and has been replaced.
bool takeOver() {
  KernelAction Present;
  if (changeAction(nullptr, &Present) || Present.Handler == onSignal)
    return false;
  // This comes first, since libc's signal may arrive at any moment.
  Earlier.store(Present.Handler);
  KernelAction Ours = {onSignal, SA_SIGINFO | SA_ONSTACK | SA_RESTART, nullptr,
                       AllSignals};
  Ours.addRestorer();
  return !changeAction(&Ours, nullptr);
}

} // namespace

bool SampleSignal::install(void (*OnSample)(ucontext_t &)) {
  TakeSample = OnSample;
  const bool IsInstalled = takeOver();
  ExpectsLibc.store(IsInstalled);
  return IsInstalled;
}

void SampleSignal::reclaim() {
  // glibc clears its flag after it has installed its handler.
  if (ExpectsLibc.load() &&
      !__atomic_load_n(&__libc_single_threaded, __ATOMIC_ACQUIRE) &&
      ExpectsLibc.exchange(false))
    WasDisplaced.store(takeOver() && !SeesThreadStart.load());
}

void SampleSignal::beforeThreadStart() {
  if (!ExpectsLibc.load())
    return;
  reclaim();
  SeesThreadStart.store(true);
}

bool SampleSignal::wasDisplaced() { return WasDisplaced.load(); }

sigevent SampleSignal::eventFor(int ThreadId) {
  sigevent Event = {};
  Event.sigev_value.sival_ptr = &TakeSample;
  Event.sigev_signo = Number;
  Event.sigev_notify = SIGEV_THREAD_ID;
  Event._sigev_un._tid = ThreadId;
  return Event;
}

} // namespace dwell
