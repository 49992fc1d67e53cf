#include "rt/threads/SignalStack.h"

#include <errno.h>

#include "rt/base/Settings.h"
#include "rt/support/Checks.h"
#include "rt/support/Machine.h"
#include "rt/support/Memory.h"

namespace dwell {
namespace {

/// Only the part that is touched takes memory.
constexpr size_t SmallBytes = 64 << 10, LargeBytes = 256 << 10;

/// The kernel's MINSIGSTKSZ. libc's macro of that name may be larger.
#ifdef __x86_64__
constexpr size_t SmallestBytes = 2048;
#else
constexpr size_t SmallestBytes = 5120;
#endif

} // namespace

void SignalStack::note(const stack_t &Stack) {
  if (isOwn(Stack))
    return;
  Program = Stack.ss_flags & SS_DISABLE || !Stack.ss_size
                ? stack_t{nullptr, SS_DISABLE, 0}
                : stack_t{Stack.ss_sp, 0, Stack.ss_size};
}

bool SignalStack::reserve() {
  if (!TheSettings.HandlesSignals && TheSettings.WhyNoSamples)
    return false;
  if (!Small) {
    Small = mapStack(SmallBytes);
    Own = {Small, 0, Small ? SmallBytes : 0};
  }
  return Own.ss_size;
}

bool SignalStack::install() {
  DWELL_CHECK(areSignalsBlocked());
  stack_t Before;
  if (!reserve() || kernelCall(SYS_sigaltstack, &Own, &Before))
    return false;
  if (Before.ss_flags & DisarmsItself && Before.ss_size) {
    kernelCall(SYS_sigaltstack, &Before, 0);
    return false;
  }
  note(Before);
  return true;
}

const stack_t *SignalStack::enlarge() {
  if (isSmall(Own))
    if (char *Large = mapStack(LargeBytes))
      Own = {Large, 0, LargeBytes};
  return isSmall(Own) ? nullptr : &Own;
}

size_t SignalStack::keep(uintptr_t Address) {
  const size_t EarlierBytes = Own.ss_size;
  if (isWithin(Own, Address))
    release((Address - reinterpret_cast<uintptr_t>(Own.ss_sp)) & -size_t{16});
  return EarlierBytes;
}

void SignalStack::release(size_t EarlierBytes) {
  const size_t WholeBytes = isSmall(Own) ? SmallBytes : LargeBytes;
  Own.ss_size = EarlierBytes < WholeBytes / 2 ? WholeBytes : EarlierBytes;
}

bool SignalStack::remove() const {
  return !kernelCall(SYS_sigaltstack, &Program, 0);
}

bool SignalStack::installOnReturn(stack_t &Saved) {
  if (!Own.ss_size || (Saved.ss_flags & DisarmsItself && Saved.ss_size))
    return false;
  note(Saved);
  Saved = Own;
  return true;
}

bool SignalStack::installFromHandler(stack_t &Saved) {
  if (!reserve() || !installOnReturn(Saved))
    return false;
  // The kernel changes no stack that is in use, and some versions look at the
  // handler's stack pointer on its return.
  dwellCallOnStack([](void *Stack) { kernelCall(SYS_sigaltstack, Stack, 0); },
                   &Saved,
                   reinterpret_cast<uintptr_t>(Own.ss_sp) + Own.ss_size);
  return true;
}

int SignalStack::change(const stack_t *New, stack_t *Old) {
  DWELL_CHECK(areSignalsBlocked());
  if (New && !isReadable(New, sizeof *New))
    return EFAULT;
  stack_t Before = Program;
  const bool IsInUse = isWithin(
      Program, reinterpret_cast<uintptr_t>(__builtin_frame_address(0)));
  if (IsInUse)
    Before.ss_flags = SS_ONSTACK;
  if (New) {
    const int Mode = New->ss_flags & ~DisarmsItself;
    if (IsInUse)
      return EPERM;
    if (Mode && Mode != SS_DISABLE && Mode != SS_ONSTACK)
      return EINVAL;
    if (Mode != SS_DISABLE && New->ss_size < SmallestBytes)
      return ENOMEM;
    if (Mode == SS_DISABLE || Mode == New->ss_flags)
      note(*New);
    else if (const long Error = kernelCall(SYS_sigaltstack, New, 0))
      return static_cast<int>(-Error);
  }
  if (!Old)
    return 0;
  // The kernel tests whether the result can be written.
  if (kernelCall(SYS_sigaltstack, 0, Old) == -EFAULT)
    return EFAULT;
  *Old = Before;
  return 0;
}

} // namespace dwell
