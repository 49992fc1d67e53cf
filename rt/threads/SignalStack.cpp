#include "rt/threads/SignalStack.h"

#include <signal.h>

#include "rt/base/Settings.h"
#include "rt/support/Memory.h"

namespace dwell {
namespace {

/// It is large because the program's own SA_ONSTACK handlers will use it too.
/// Only the part that is touched takes memory.
constexpr size_t StackBytes = 256 << 10;

} // namespace

bool SignalStack::install() {
  if (!TheSettings.HandlesSignals && TheSettings.WhyNoSamples)
    return false;
  if (!Base)
    Base = mapStack(StackBytes);
  // A thread seldom has a stack of its own yet, so one call is usually enough.
  const stack_t Ours = {Base, 0, StackBytes};
  stack_t Before;
  if (!Base || kernelCall(SYS_sigaltstack, &Ours, &Before))
    return false;
  if (Before.ss_flags & SS_DISABLE)
    return true;
  kernelCall(SYS_sigaltstack, &Before, 0);
  return false;
}

void SignalStack::remove() const {
  stack_t Present;
  const stack_t None = {nullptr, SS_DISABLE, 0};
  if (Base && !kernelCall(SYS_sigaltstack, 0, &Present) &&
      startsAt(Present.ss_sp))
    kernelCall(SYS_sigaltstack, &None, 0);
}

} // namespace dwell
