#include "rt/sampling/CrashGuard.h"

#include "rt/base/Identity.h"
#include "rt/sampling/HelperThread.h"

namespace dwell {
namespace {

/// Some programs fault on purpose, as a garbage collector does, and must not
/// pay for a new helper each time. After this many recoveries no fault counts
/// as a crash.
constexpr int MaxRecoveries = 8;
Atomic<int> Recoveries;

/// The one handler that is guarded, from its thread's claim of Owner to its
/// release.
Atomic<Thread *> Owner;
struct {
  /// The handler runs at or above StackStart, and below Guard.
  uintptr_t StackStart, Guard;
  int ProcessId;
} Held;

void release() {
  const SignalsBlocked Blocked;
  Thread *Self = Owner.load();
  if (!Self || Self != Locals.Attached)
    return;
  // A child that the handler forked has started its own helper.
  if (Held.ProcessId == processId())
    HelperThread::resume();
  Recoveries.fetchAdd(1);
  Held.Guard = 0;
  Owner.store(nullptr);
}

/// Returns the calling thread if its handler is now the guarded one.
Thread *claim(const CrashGuard *Guard) {
  Thread *Self = Locals.Attached;
  if (!Self || Recoveries.load() >= MaxRecoveries)
    return nullptr;
  const SignalsBlocked Blocked;
  if (processId() != TheIdentity.Id || !Owner.replace(nullptr, Self))
    return nullptr;
  stack_t Alternate = {};
  kernelCall(SYS_sigaltstack, 0, &Alternate);
  Held = {Alternate.ss_flags & SS_ONSTACK
              ? reinterpret_cast<uintptr_t>(Alternate.ss_sp)
              : 0,
          reinterpret_cast<uintptr_t>(Guard), TheIdentity.Id};
  HelperThread::suspend();
  return Self;
}

} // namespace

CrashGuard::CrashGuard()
    : Paused{claim(this), Held.StackStart, reinterpret_cast<uintptr_t>(this)} {}

CrashGuard::~CrashGuard() {
  if (Owner.load() == Locals.Attached &&
      Held.Guard == reinterpret_cast<uintptr_t>(this))
    release();
}

void CrashGuard::releaseIfLeft() {
  if (DWELL_LIKELY(Owner.load() != Locals.Attached))
    return;
  // The caller's frames may reach as deep as the guard's did, so this can take
  // several tries.
  const auto Here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (Here < Held.StackStart || Here > Held.Guard)
    release();
}

} // namespace dwell
